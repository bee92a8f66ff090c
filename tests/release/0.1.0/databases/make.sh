#!/bin/sh
# The commands that wrote these databases. Usage: make.sh RELEASED_PROGRAM
set -eu
"$1" solve --db end --stones 3 --distance end
"$1" solve --db capture --rules no-flying --stones 3 --draw-after 12 --double-mill two \
  --mill-stones never
"$1" solve --db none --rules no-flying --stones 3 --diagonals yes --move-while-placing yes \
  --mill-stones always --full-board draw --distance none
"$1" solve --db partial --rules no-flying --stones 4,3 --max-total 6 --distance none
"$1" pack --db end --to end.mrlz --with-distance
"$1" pack --db capture --to capture.mrlz
"$1" pack --db none --to none.mrlz
