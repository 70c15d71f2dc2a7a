#!/usr/bin/env bash
# Learns every shipped weight again, in the order in which they depend on each other.
set -euo pipefail
cd "$(dirname "$0")"
for step in hindi_tagger hindi_vectors hindi_weights hindi_guesser hindi_statistics \
  marathi_tagger projected_weights tamil_tagger english_tagger english_weights; do
  echo "== $step"
  python "$step.py"
done
python italian.py --fit
