//! A designer's outline of a map.

use crate::fault::Fault;
use crate::ice::format::MapReader;
use crate::ice::model::{edge_cells, Ground, Map, MapBuilder, Robot};

/// A map in which `?` marks the cells that the generator may fill. It needs no `R` or `G`.
///
/// ```
/// use black_ice::ice::{MapReader, Recipe, Template};
///
/// let cave = "########\n#??????#\n#?????G#\n#R?????#\n########";
/// let template = Template::read(&MapReader::default(), cave)?;
/// let map = Recipe::template(template).min_moves(4).generate(1, Default::default())?;
/// assert_eq!(map.goal(), (6, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Template {
    /// All that stays as it is.
    pub(super) frame: MapBuilder,
    /// The cells that may be filled, in ascending order. They are bare ice in the frame.
    pub(super) open: Vec<u32>,
}

impl Template {
    /// Reads one as `reader` reads a map: as a grid, or in the drawn notation. The reader's
    /// edge goes round a template that has none.
    ///
    /// # Errors
    ///
    /// If it has no `?`, or no way to fill those would make a map of it.
    pub fn read(reader: &MapReader, text: &str) -> Result<Self, Fault> {
        let mut as_it_is = reader.clone();
        let Some(edge) = as_it_is.edge.take() else { return Self::parse(reader, text) };
        let Ok(template) = Self::parse(&as_it_is, text) else { return Self::parse(reader, text) };
        let (width, height) = template.size();
        if edge_cells(width, height).any(|cell| template.frame.ground[cell] != edge) {
            return Err("the template has an edge, which is not that of --edge".into());
        }
        Ok(template)
    }

    fn parse(reader: &MapReader, text: &str) -> Result<Self, Fault> {
        let mut template = None;
        let sample = reader.read_with(text, &mut |builder| {
            let mut open = std::mem::take(&mut builder.open);
            open.sort_unstable();
            open.dedup();
            template.insert(Self { frame: builder.clone(), open }).sample()
        })?;
        let mut template = template.ok_or("a template is a grid or a drawn map, not facts")?;
        template.frame.rules = sample.rules;
        Ok(template)
    }

    /// Bare ice within an edge, all of it open.
    pub(super) fn blank(width: usize, height: usize, edge: Ground) -> Self {
        let frame = MapBuilder::new(width, height, edge);
        let open = (0..).zip(&frame.ground).filter(|(_, &ground)| ground == Ground::Ice);
        Self { open: open.map(|(cell, _)| cell).collect(), frame }
    }

    /// The plainest map that it allows. Any fault of that is the template's own.
    fn sample(&self) -> Result<Map, Fault> {
        if let Some(fault) = &self.frame.fault {
            return Err(fault.clone());
        }
        if self.open.is_empty() {
            return Err("the template has no `?`, so there is nothing to fill".into());
        }
        let mut builder = self.frame.clone();
        let mut open = self.open.iter().map(|&cell| self.frame.point(cell as usize));
        let mut place =
            || open.next().ok_or(Fault::new("there are too few `?` for both `R` and `G`"));
        if self.frame.robots[0].is_none() {
            builder.robot(Robot::R, place()?);
        }
        if !self.frame.ground.contains(&Ground::Goal) {
            builder.ground(Ground::Goal, place()?);
        }
        let map = builder.build()?;
        if !map.targets.is_empty() {
            return Err("a template has one `G`, or none, and no `targets:`".into());
        }
        Ok(map)
    }

    pub(super) fn size(&self) -> (usize, usize) {
        (self.frame.width, self.frame.ground.len() / self.frame.width)
    }

    /// How many helpers it has of its own.
    pub fn helpers(&self) -> usize {
        self.frame.robots[1..].iter().flatten().count()
    }

    /// Whether a map still has all the template's pieces, of which a generator may strip the idle ones.
    pub(super) fn is_kept_by(&self, map: &Map) -> bool {
        let MapBuilder { robots, boxes, ground, .. } = &self.frame;
        robots.iter().zip(map.robots).all(|(&own, kept)| own.is_none() || own == kept)
            && boxes.iter().all(|cell| map.boxes.contains(cell))
            && ground.iter().zip(&*map.ground).all(|(own, kept)| *own == Ground::Ice || own == kept)
    }
}
