//! The requests, as the page makes them.

use std::collections::HashSet;

use black_ice::ice::{Ground, Map, Robot};
use black_ice::rush::{Challenge, Metric};
use black_ice::search::{Limits, Outcome};
use black_ice::{Direction, Game, Tools};
use serde_json::{json, Value};

use crate::request::answer;

const BOARD: &str = "ooooooooooooAAoBoooooBoooooooooooooo";

fn ask(request: Value) -> Result<Value, String> {
    answer(&request.to_string(), &mut |_, _| ())
}

fn open(game: &str, text: &str, reading: Value) -> Result<Value, String> {
    ask(json!({"ask": "open", "game": game, "text": text, "reading": reading})).map(|mut opened| {
        opened["text"] = opened["texts"][0].clone();
        opened
    })
}

fn progress(puzzle: &Value, played: &[Value]) -> Value {
    let played: Vec<_> = played.iter().map(|played| &played["text"]).collect();
    json!({"game": puzzle["game"], "text": puzzle["text"], "steps": false, "played": played})
}

fn view(puzzle: &Value, played: &[Value], next: Option<&Value>) -> Result<Value, String> {
    ask(json!({"ask": "view", "progress": progress(puzzle, played), "next": next}))
}

fn solve(puzzle: &Value, played: &[Value]) -> Vec<Value> {
    let reply = ask(json!({"ask": "solve", "progress": progress(puzzle, played), "mebibytes": 64}));
    reply.unwrap()["plan"].as_array().unwrap().clone()
}

/// Plays a puzzle's shortest answer, and gives its length. Each position must survive the editor.
fn win(game: &Value, text: &str) -> usize {
    let puzzle = open("rush", text, json!({})).unwrap();
    assert_eq!(&puzzle["game"], game);
    let plan = solve(&puzzle, &[]);
    for (made, next) in plan.iter().enumerate() {
        let view = view(&puzzle, &plan[..made], Some(next)).unwrap();
        assert_eq!(
            (&view["count"], &view["won"]),
            (&json!(made + 1), &json!(made + 1 == plan.len()))
        );
        let built = ask(json!({"ask": "build", "game": game, "scene": view["scene"]})).unwrap();
        // A draft is the start of a round, where no robot has travelled.
        let position = view["position"].as_str().unwrap().split("travelled:").next();
        assert_eq!(
            built["text"],
            open(game.as_str().unwrap(), position.unwrap(), json!({})).unwrap()["text"]
        );
        assert_eq!(built["scene"], view["scene"]);
    }
    assert_eq!(solve(&puzzle, &plan[..1]).len(), plan.len() - 1);
    plan.len()
}

#[test]
fn every_example_map_is_won() {
    let files =
        std::fs::read_dir("../../examples/maps").unwrap().map(|entry| entry.unwrap().path());
    let maps = files.filter(|path| path.extension().is_some_and(|extension| extension == "txt"));
    let lengths: Vec<usize> =
        maps.map(|path| win(&json!("ice"), &std::fs::read_to_string(path).unwrap())).collect();
    assert!(lengths.len() >= 15 && !lengths.contains(&0), "{lengths:?}");
}

#[test]
fn every_style_is_generated_at_its_level() {
    for (game, least) in [("rush", 9), ("ice", 7)] {
        let styles = ask(json!({"ask": "styles", "game": game})).unwrap();
        for style in 0..styles.as_array().unwrap().len() {
            let request = json!({"ask": "generate", "game": game, "style": style, "level": "medium", "seed": 1, "mebibytes": 64});
            assert!(win(&json!(game), ask(request).unwrap().as_str().unwrap()) >= least);
        }
    }
}

#[test]
fn a_text_keeps_its_labels_and_is_read_with_the_commands_flags() {
    let course = "\u{feff}car,orientation,col,row,length\r\nX,H,1,3,2\r\nAB,V,4,3,2\r\n";
    let puzzle = open("ice", course, json!({"size": "7 x 6"})).unwrap();
    let scene = &view(&puzzle, &[], None).unwrap()["scene"];
    assert_eq!((&scene["width"], &scene["cars"][1]["label"]), (&json!(7), &json!("AB")));
    let puzzle =
        open("rush", "S..0\n..F.\n", json!({"legend": "S=R,F=G,0=#", "edge": "wall"})).unwrap();
    assert_eq!(solve(&puzzle, &[]).len(), 2);
    let two = format!("{BOARD}\n{BOARD}\n");
    let pack = open("rush", &format!("{two}{}\n", &BOARD[1..]), json!({})).unwrap();
    assert_eq!(pack["texts"], json!([BOARD, BOARD]));
    assert!(pack["remarks"][0].as_str().unwrap().starts_with("Left out line 3"));
}

#[test]
fn faults_are_named() {
    let board = open("rush", BOARD, json!({})).unwrap();
    let map = open("ice", "WWWW\nWRGW\nWWWW", json!({})).unwrap();
    let next = |piece: u8, way: &str| json!({"piece": piece, "way": way, "distance": 2});
    let wide = format!("{0}\n#RG{1}#\n{0}", "#".repeat(257), " ".repeat(253));
    let mut ragged = view(&map, &[], None).unwrap()["scene"].take();
    ragged["width"] = json!(5);
    for (reply, cause) in [
        (view(&board, &[], Some(&next(0, "right"))), "vehicle A is blocked by B at (3,2)"),
        (view(&board, &[], Some(&next(9, "right"))), "no vehicle"),
        (view(&map, &[], Some(&next(0, "up"))), "R would slide into the water"),
        (view(&map, &[], Some(&next(9, "up"))), "no robot i"),
        (view(&map, &[json!({"text": "R?"})], None), "move 1"),
        (open("ice", "####\n#rG#\n####", json!({})), "line 2, column 2: unknown cell 'r'"),
        (open("ice", &wide, json!({})), "256x256"),
        (open("rush", "", json!({})), "no board"),
        (open("rush", BOARD, json!({"size": "17"})), "Board size"),
        (open("ice", "R G\n   ", json!({})), "Map edge"),
        (open("ice", r##"{"map": "#"##, json!({})), "cut short"),
        (ask(json!({"ask": "unsqueeze", "text": "AAA"})), "cut short"),
        (open("rush", &"o".repeat(1 << 20), json!({})), "a million characters"),
        (ask(json!({"ask": "build", "game": "ice", "scene": ragged})), "rectangle"),
    ] {
        assert!(reply.as_ref().is_err_and(|fault| fault.contains(cause)), "{cause}: {reply:?}");
    }
}

#[test]
fn each_ladder_climbs_from_two_moves() {
    for (game, field) in [("rush", "board"), ("ice", "map")] {
        let ladder = std::fs::read_to_string(format!("../ladders/{game}.jsonl")).unwrap();
        let texts = open(game, &ladder, json!({})).unwrap()["texts"].take();
        let levels: Vec<Value> = ladder.lines().map(|line| line.parse().unwrap()).collect();
        // The page knows a level by its text.
        assert_eq!(texts, Value::from_iter(levels.iter().map(|level| level[field].clone())));
        let length = |level: &Value| solve(&json!({"game": game, "text": level[field]}), &[]).len();
        let lengths: Vec<usize> = levels.iter().map(length).collect();
        assert!(lengths[0] == 2 && lengths[lengths.len() - 1] >= 20, "{lengths:?}");
    }
}

/// The ladder's file says what each level is to need. A lesson may speak only of that, and no
/// level needs an idea before the short one that brings it in.
#[test]
fn each_ice_lesson_fits_its_map() {
    let mut taught = Vec::new();
    for line in include_str!("../../ladders/ice.jsonl").lines() {
        let level: Value = line.parse().unwrap();
        let map: Map = level["map"].as_str().unwrap().parse().unwrap();
        // Counting the positions of the last maps would take long, and comes after all else.
        let analysis =
            Tools::new(&map).limits(Limits { memory: 8 << 20, ..Limits::default() }).analyse();
        let (needs, Outcome::Solved(plan)) = (analysis.needs.unwrap(), analysis.outcome) else {
            panic!("{line}")
        };
        let lesson = level["lesson"].as_str().unwrap_or("");
        for &idea in Map::IDEAS {
            let is_promised =
                lesson.contains(idea) || level["needs"].as_str().unwrap().contains(idea);
            assert!(!is_promised || needs.contains(&idea), "{idea}: {line}");
            if needs.contains(&idea) && !taught.contains(&idea) {
                assert!(
                    lesson.contains(idea) && needs == [idea] && plan.len() <= 4,
                    "{idea}: {line}"
                );
                taught.push(idea);
            }
        }
        assert!(!lesson.contains("no way back") || analysis.reach.unwrap().dead_ends > 0, "{line}");
        assert!(plan.chunk_by(PartialEq::eq).all(|run| run.len() <= 2), "{line}");
    }
    assert_eq!(taught, Map::IDEAS);
}

/// Whether a puzzle can be won by those moves alone that are `allowed`.
fn can_win<G: Game>(start: &G, allowed: impl Fn(&G, G::Move) -> bool) -> bool {
    let mut seen = HashSet::from([start.clone()]);
    let mut waiting = vec![start.clone()];
    while let Some(position) = waiting.pop().filter(|position| !position.is_won()) {
        let moves = position.legal_moves().into_iter().filter(|&played| allowed(&position, played));
        let next = moves.filter_map(|played| position.after(&[played]).ok());
        waiting.extend(next.filter(|next| seen.insert(next.clone())));
    }
    seen.iter().any(G::is_won)
}

/// Each level of a ladder, and its lesson.
fn lessons(ladder: &str, field: &str) -> Vec<(String, String)> {
    let text = |value: &Value| value.as_str().unwrap_or("").to_owned();
    let levels = ladder.lines().map(|line| line.parse::<Value>().unwrap());
    levels.map(|level| (text(&level[field]), text(&level["lesson"]))).collect()
}

#[test]
fn ice_lessons_claim_no_more_than_holds_and_come_when_they_are_needed() {
    let (mut has_picked, mut has_blocked) = (false, false);
    for (text, lesson) in lessons(include_str!("../../ladders/ice.jsonl"), "map") {
        let map: Map = text.parse().unwrap();
        // What an idea does may be told, and what the shortest way has. Longer ways may do without.
        assert!(!["must", "need", "has you"].iter().any(|word| lesson.contains(word)), "{lesson}");
        if !has_picked {
            has_picked = !can_win(&map, |_, played| played.robot == Robot::R);
            assert_eq!(lesson.contains("pick it"), has_picked, "{text}");
        }
        let Outcome::Solved(plan) = Tools::new(&map).solve().outcome else { panic!("{text}") };
        let is_blocked = |index: usize| {
            let after = map.after(&plan[..=index]).unwrap();
            let (dx, dy) = plan[index].direction.offset();
            let Some((_, (x, y))) = after.robots().find(|robot| robot.0 == plan[index].robot)
            else {
                return false;
            };
            let ahead = (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
            after.ground(ahead) == Some(Ground::Door)
                && after.robots().all(|robot| robot.1 != ahead)
        };
        if !has_blocked {
            has_blocked = (0..plan.len() - 1).any(is_blocked);
            assert_eq!(lesson.contains("are blocked"), has_blocked, "{text}");
        }
    }
    assert!(has_picked && has_blocked);
}

#[test]
fn each_rush_hour_lesson_fits_its_board() {
    let mut has_walls = false;
    for (text, lesson) in lessons(include_str!("../../ladders/rush.jsonl"), "board") {
        let game = Challenge::new(text.parse().unwrap(), Metric::Slides);
        assert_eq!(lesson.contains("Walls"), text.contains('x') && !has_walls, "{text}");
        has_walls |= text.contains('x');
        if lesson.contains("must back up") {
            assert!(!can_win(&game, |_, played| (played.vehicle, played.direction)
                != (0, Direction::Left)));
        }
        if lesson.contains("Every car matters") {
            assert!(Tools::new(&game).analyse().idle.unwrap().is_empty());
        }
    }
}

/// The page's type checker reads what this writes, so the two sides cannot drift apart.
#[test]
fn the_shapes_of_the_replies_are_declared_for_the_page() {
    use crate::{game, ice_scene, open, rush, search};
    use ts_rs::TS;

    let declarations = [
        game::GameName::decl(),
        game::Move::decl(),
        game::Progress::decl(),
        game::View::decl(),
        game::Motion::decl(),
        rush::Scene::decl(),
        rush::Car::decl(),
        ice_scene::Scene::decl(),
        ice_scene::Piece::decl(),
        ice_scene::Mirror::decl(),
        ice_scene::Table::decl(),
        ice_scene::Mark::decl(),
        search::Finding::decl(),
        search::Review::decl(),
        open::Opened::decl(),
    ];
    let text = declarations.join("\n");
    assert!(
        text.contains("mustTurn: boolean") && text.contains("findings: Array<string>"),
        "{text}"
    );
    std::fs::write("shapes.d.ts", text).unwrap();
}
