//! Stable sorting for lists that no hot loop sorts.
//!
//! The standard sort is compiled anew for each item type and closure, at about 5 kB of WebAssembly each. These
//! functions share one copy, which sorts the items' indices.

use std::cmp::Ordering;

pub(crate) fn ascending<T: Ord>(items: &mut [T]) {
    by(items, T::cmp);
}

pub(crate) fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    let keys: Vec<K> = items.iter().map(key).collect();
    let order = sorted_indices(keys.len(), &|a, b| keys[a].cmp(&keys[b]));
    rearrange(order, &mut |a, b| items.swap(a, b));
}

pub(crate) fn by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let order = sorted_indices(items.len(), &|a, b| compare(&items[a], &items[b]));
    rearrange(order, &mut |a, b| items.swap(a, b));
}

#[inline(never)]
fn sorted_indices(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..len).collect();
    order.sort_by(|&a, &b| compare(a, b));
    order
}

/// Brings the item at `sources[place]` to `place`, one cycle of the permutation at a time.
#[inline(never)]
fn rearrange(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut place = start;
        while sources[place] != start {
            let source = sources[place];
            swap(place, source);
            sources[place] = place;
            place = source;
        }
        sources[place] = place;
    }
}

#[test]
fn gives_the_order_of_the_standard_stable_sort() {
    for len in 0..200 {
        let items: Vec<(u32, u32)> = (0..len).map(|place| (place * place * 31 % 7, place * 17 % 23)).collect();
        let mut expected = items.clone();
        expected.sort_by_key(|item| item.0);
        let mut keyed = items.clone();
        by_key(&mut keyed, |item| item.0);
        assert_eq!(keyed, expected);

        expected.sort();
        let mut whole = items;
        ascending(&mut whole);
        assert_eq!(whole, expected);
    }
}
