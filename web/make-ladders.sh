#!/usr/bin/env bash
# Makes the page's two ladders, with `ice` and `rush-hour` from the path.
set -eu
cd "$(dirname "$0")/ladders"

# Of the records on stdin, takes the first $1 that have the pattern $2 and not $3, and gives the first any lesson $4.
rungs() {
  local lesson=${4:+\"lesson\":\"$4\",}
  grep -E "\"(map|board)\":\"[^\"]*$2" | grep -vE "\"(map|board)\":\"[^\"]*$3" | sed -n "1,$1p" |
    sed -E 's/,"length":.*/}/' | sed "1s/^{/{$lesson/"
}
boards() { rush-hour generate --format json --minimal --ramp --count "$1" --min-slides "$2" --max-slides "$3" "${@:4}"; }
maps() { ice generate --format json --minimal --unique --ramp --count "$1" --min-moves "$2" --max-moves "$3" "${@:4}"; }
any='' none='!'

{
  boards 3 2 4 --unique | rungs 3 "$any" $none "Drag a car along its lane. Clear the way, then drive the striped red car to the exit."
  boards 7 5 11 --unique | rungs 7 "$any" $none "A car that blocks you may be blocked itself. Work backwards from the exit."
  boards 4 10 16 --walls 2 | rungs 4 x $none "Walls never move."
  boards 10 15 25 | rungs 10 "$any" $none "Some cars must move away and come back, and so must the red car."
  boards 6 27 37 | rungs 6 "$any" $none "Expert boards. Every car matters."
} >rush.jsonl

{
  maps 4 2 6 --part 1 --size 8x7 --no-dead-ends | rungs 4 "$any" $none "R slides until a rock stops it. Swipe or use the arrows, and get R to the star."
  maps 3 5 8 --part 2 --bare --size 9x8 | rungs 3 W $none "R may not slide into the water, and some places have no way back."
  maps 20 3 4 --part 2 --size 8x7 | rungs 1 B '[0-9]' "A box stops R. From beside it, R pushes it one cell, and stays where it is."
  maps 30 5 12 --part 2 --size 8x7 --seed 4 | rungs 3 B '[0-9]'
  maps 40 3 5 --part 2 --size 9x8 --seed 2 | rungs 1 '[0-9]' B "Slide into a door, and you come out of its twin, still sliding."
  maps 60 6 10 --part 2 --size 9x8 --seed 5 | rungs 3 '[0-9]' B
  maps 30 9 13 --part 2 --size 10x9 --seed 3 | rungs 3 '(B[^"]*[0-9]|[0-9][^"]*B)' $none "Boxes and doors together."
  maps 4 3 7 --part 3 --helpers 1 --bare --size 8x7 | rungs 4 a $none "A helper slides as R does, and R can stop against it. Tap a robot to pick it."
  maps 4 9 12 --part 3 --size 10x9 | rungs 4 "$any" $none "A helper that is in the way may slide into the water."
  maps 4 14 20 --part 3 --size 12x10 --time-limit 0 | rungs 4 "$any" $none "Expert maps. Every helper, box and door matters."
} >ice.jsonl
