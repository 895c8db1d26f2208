"""Groups a stream into batches of bounded size."""

from collections.abc import Callable, Iterable, Iterator


def batches[T](items: Iterable[T], size: Callable[[T], int], limit: int) -> Iterator[list[T]]:
    """Neighbours, as many as fit `limit` when padded to the largest. A larger item goes alone."""
    batch: list[T] = []
    largest = 0
    for item in items:
        largest = max(largest, size(item))
        if batch and (len(batch) + 1) * largest > limit:
            yield batch
            batch, largest = [], size(item)
        batch.append(item)
    if batch:
        yield batch
