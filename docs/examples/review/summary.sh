#!/bin/sh
# summary.sh BASE FOLDER prints, as Markdown, what has changed in the folder's turns since the commit BASE.
set -eu
old=$(mktemp -d)
trap 'rm -r "$old"' EXIT
git archive --output "$old/base.tar" "$1"
tar -xf "$old/base.tar" -C "$old"
mkdir -p "$old/$2"
# Exit 1 only says that something has changed. A turn with an error fails the job.
dialc diff --format=markdown "$old/$2" "$2" || [ $? -eq 1 ]
