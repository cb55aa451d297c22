//! Groups: a flood of each pattern, which marks all four mirror images at once.

use super::{
    mixes::{Mixes, Tally},
    start::start,
};
use crate::{
    Result,
    control::Stage,
    job::context::Job,
    klotski::{
        Board, CommonCode, GroupList, Index, LAYOUTS, Metric, Terms, name_groups,
        space::{MixSpace, UNREACHED, tuned},
        stored::{Encoding, rank_runs},
    },
    store::{Container, Writer},
    sys::pool,
};

/// Entries written at once.
const RUN: usize = 1 << 17;

pub(super) fn build(recipe: &Terms, job: &Job) -> Result<Container> {
    let writer = start(recipe, job, Encoding::Cases)?;
    let index = Index::in_memory();
    let (labels, groups) = label_layouts(job, &index)?;

    let mut found = vec![(CommonCode::CLASSIC, 0); groups];
    for (layout, &label) in index.layouts(..).zip(&labels) {
        let (seed, size) = &mut found[usize::from(label)];
        if *size == 0 {
            *seed = layout;
        }
        *size += 1;
    }
    let names = name_groups(&found, |board| labels[index.rank(board.code()).get() as usize].into());
    let list = GroupList::new(names.iter().zip(&found).map(|(&name, &(_, size))| (name, size)).collect());
    for (section, bytes) in (1..).zip(list.sections()) {
        writer.write_at(section, 0, &bytes)?;
    }

    let record = |&name| list.records[list.records.partition_point(|record| record.group < name)];
    let (seats, members): (Vec<_>, Vec<_>) =
        names.iter().map(record).map(|record| (record.first_seat, record.first_member)).unzip();
    let tally = Tally::new(job, Stage::Writing);
    let seats_task = || write_seats(&writer, &labels, seats.clone(), &tally);
    let members_task = || write_members(&writer, &labels, members.clone(), job);
    let writes: [&(dyn Fn() -> Result<()> + Sync); 2] = [&seats_task, &members_task];
    pool::map(writes, |write| write())?;
    writer.finish(&[])
}

/// A number for the group of each rank, and how many groups there are.
fn label_layouts(job: &Job, index: &Index) -> Result<(Vec<u16>, usize)> {
    let mixes = Mixes::new()?;
    let mut by_mix = mixes.search(job, |_, space| label_mix(space))?;
    let mut groups = 0;
    for labels in by_mix.parts() {
        let first = groups;
        groups += labels.iter().copied().max().map_or(0, |last| last + 1);
        for label in labels {
            *label += first;
        }
    }
    let mut labels = vec![0; LAYOUTS as usize];
    let tally = Tally::new(job, Stage::Other("numbering"));
    let mut rest = &mut labels[..];
    let runs: Vec<_> = rank_runs().filter_map(|ranks| Some((rest.split_off_mut(..ranks.len())?, ranks))).collect();
    pool::map(runs, |(labels, ranks)| {
        by_mix.gather(index, ranks, labels);
        tally.advance(labels.len())
    })?;
    Ok((labels, groups.into()))
}

/// Numbers the groups of one mix from 0.
fn label_mix(space: MixSpace) -> Vec<u16> {
    let mut marks = vec![UNREACHED; space.len()];
    let mut group_of_mark = Vec::new();
    let mut groups = 0;
    let mut first = 0;
    while let Some(skipped) = marks[first..].iter().position(|&mark| mark == UNREACHED) {
        first += skipped;
        let start = space.boards_from(first).next().expect("every number has a layout");
        let first_mark = group_of_mark.len();
        let mut flood =
            Flood { space, marks: &mut marks, first_mark: first_mark as u16, own_images: 1, waiting: Vec::new() };
        tuned(
            #[inline(always)]
            || flood.run(start),
        );
        // Any two of the symmetries make the third.
        let own_images = if flood.own_images.count_ones() > 2 { 0b1111 } else { flood.own_images };
        for image in 0..4 {
            let same = (0..image).find(|earlier| own_images >> (earlier ^ image) & 1 == 1);
            group_of_mark.push(same.map_or(groups, |earlier| group_of_mark[first_mark + earlier]));
            groups += u16::from(same.is_none());
        }
    }
    for mark in &mut marks {
        *mark = group_of_mark[usize::from(*mark)];
    }
    marks
}

/// Walks one group and marks each image of each layout with `first_mark` plus its symmetry. Meeting the
/// mark of an image shows that the group is its own image under that symmetry.
struct Flood<'a> {
    space: MixSpace<'a>,
    marks: &'a mut [u16],
    first_mark: u16,
    /// A bit for each symmetry that is known to keep the group.
    own_images: u8,
    waiting: Vec<Board>,
}

impl Flood<'_> {
    #[inline(always)]
    fn run(&mut self, start: Board) {
        let space = self.space;
        self.meet(start, space.number(start));
        while !self.waiting.is_empty() {
            for board in std::mem::take(&mut self.waiting) {
                space.each_neighbour(
                    board,
                    Metric::Cells,
                    #[inline(always)]
                    |neighbour, number| self.meet(neighbour, number),
                );
            }
        }
    }

    #[inline(always)]
    fn meet(&mut self, board: Board, number: usize) {
        if self.marks[number] != UNREACHED {
            self.own_images |= 1 << (self.marks[number] & 3);
            return;
        }
        for symmetry in 1..4 {
            let image = board.image(symmetry);
            self.own_images |= u8::from(image == board) << symmetry;
            self.marks[self.space.number(image)] = self.first_mark + u16::from(symmetry);
        }
        self.marks[number] = self.first_mark;
        self.waiting.push(board);
    }
}

/// Takes the next number of the group with this label.
#[inline]
fn take(next: &mut [u32], label: u16) -> u32 {
    next[usize::from(label)] += 1;
    next[usize::from(label)] - 1
}

fn write_seats(writer: &Writer, labels: &[u16], mut next_seat: Vec<u32>, tally: &Tally) -> Result<()> {
    for (run, labels) in labels.chunks(RUN).enumerate() {
        let seats: Vec<_> = labels.iter().map(|&label| take(&mut next_seat, label).to_le_bytes()).collect();
        writer.write_at(3, (4 * RUN * run) as u64, seats.as_flattened())?;
        tally.advance(labels.len())?;
    }
    Ok(())
}

fn write_members(writer: &Writer, labels: &[u16], mut next_member: Vec<u32>, job: &Job) -> Result<()> {
    let mut members = vec![[0; 4]; labels.len()];
    for (&label, rank) in labels.iter().zip(0u32..) {
        members[take(&mut next_member, label) as usize] = rank.to_le_bytes();
    }
    let write = |(run, ranks): (usize, &[[u8; 4]])| {
        job.control().check()?;
        writer.write_at(4, (4 * RUN * run) as u64, ranks.as_flattened())
    };
    pool::map(members.chunks(RUN).enumerate(), write).map(drop)
}
