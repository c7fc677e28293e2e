"""Buckets for many people."""

import gc

from quizlog.token_bucket import TokenBucket, TokenBuckets


def buckets_alive():
    gc.collect()
    return sum(type(each) is TokenBucket for each in gc.get_objects())


def test_a_bucket_is_kept_only_until_it_is_full_again():
    before, buckets = buckets_alive(), TokenBuckets(1, 0.1)
    assert all(buckets.take(person, now=person) for person in range(500))
    assert buckets_alive() - before == 10
    assert [buckets.take(person, now=499) for person in (489, 490, 499)] == [True, False, False]
