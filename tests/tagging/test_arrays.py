"""The array building blocks, against plain Python."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from padartha.arrays.hashing import KeyTable, hash_text, hash_texts, mix
from padartha.arrays.ragged import Rows
from padartha.arrays.strings import Index, Strings


def test_rows_are_normalised_even_when_some_are_empty_or_all_zeros():
    shares = Rows.of(np.array([2, 0, 2, 0])).normalise(np.array([1.0, 3.0, 0.0, 0.0]))
    assert shares.tolist() == [0.25, 0.75, 0.5, 0.5]


@given(st.lists(st.lists(st.integers(0, 3), min_size=1), min_size=1))
def test_each_rows_largest_item_is_found_and_ties_go_to_the_first(table):
    rows = Rows.of(np.array(list(map(len, table))))
    found = rows.argmax(np.concatenate(table)) - rows.starts
    assert found.tolist() == [row.index(max(row)) for row in table]


@pytest.mark.parametrize("stored", [0, 1, 3000])
@pytest.mark.parametrize("asked", [10, 5000])
def test_a_key_table_gives_each_key_its_rank(stored, asked):
    keys, wanted = mix(np.arange(stored) * 2), mix(np.arange(asked))
    ranks = {key: rank for rank, key in enumerate(sorted(keys.tolist()))}
    assert KeyTable.of(keys).rows(wanted).tolist() == [ranks.get(k, -1) for k in wanted.tolist()]


def test_the_hash_that_models_store_is_crc32_then_adler32():
    assert hash_text("123456789") == hash_texts(["123456789"])[0] == 0xCBF43926_091E01DE


def test_strings_are_stored_and_found():
    texts = ["घर", "", "घरों", "🙂"]
    strings = Strings.of(texts[:2]).extended(texts[2:])
    assert list(strings) == [strings[row] for row in range(4)] == texts
    index = Index.of({"घर": 7, "घरों": 0})
    assert list(map(index.get, ["घर", "घरों", "घ", "\ud800"])) == [7, 0, -1, -1]
