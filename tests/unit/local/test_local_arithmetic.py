import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from crossexam.answerers.local.int8 import Int8Linear
from crossexam.batching import batches

on_x86 = pytest.mark.skipif(not torch.cpu.get_capabilities().get("avx2"), reason="needs AVX2")


@given(st.lists(st.integers(1, 30)), st.integers(1, 60))
def test_batches_keep_every_item_in_order_within_the_limit(sizes, limit):
    groups = list(batches(sizes, int, limit))
    assert [size for group in groups for size in group] == sizes
    assert all(len(group) == 1 or len(group) * max(group) <= limit for group in groups)


@on_x86
@pytest.mark.parametrize("sign", [1.0, -1.0])
def test_int8_does_not_saturate_on_the_largest_products(sign):
    product = Int8Linear(torch.full((32, 128), sign), rotate=False)(torch.ones(20, 128))
    assert torch.allclose(product, torch.tensor(sign * 128), rtol=0.02)


@on_x86
def test_rotation_keeps_an_outlier_from_drowning_the_other_channels():
    torch.manual_seed(0)
    weight, inputs = torch.randn(64, 256), torch.randn(40, 256)
    inputs[:, 7], weight[:, 7] = 300, 0
    plain, rotated = (
        (Int8Linear(weight, rotate=rotate)(inputs.clone()) - inputs @ weight.T).norm()
        for rotate in (False, True)
    )
    assert rotated < plain / 2
