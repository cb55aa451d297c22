//! The table of groups.

use super::{flood::label_mix, mixes::Mixes, start::start};
use crate::{
    Result,
    job::context::Job,
    klotski::{
        Board, CommonCode, Terms, name_groups,
        space::MixSpace,
        stored::Encoding,
        tables::{
            census::Census,
            group_list::GroupList,
            groups::LIST,
            strays::{BY_GROUP, BY_MIX, GROUP_BITS},
        },
    },
    sort,
    store::Container,
};

/// The groups of one mix, by their labels.
struct MixGroups {
    mix_type: u8,
    sizes: Vec<u32>,
    main: u16,
    /// Each one's place and label, ascending.
    strays: Vec<(u32, u16)>,
}

impl MixGroups {
    fn new(space: MixSpace) -> Self {
        let census = Census::shared();
        let labels = label_mix(space);
        let mut sizes = vec![0; labels.iter().copied().max().map_or(0, |last| usize::from(last) + 1)];
        for run in labels.chunk_by(|one, next| one == next) {
            sizes[usize::from(run[0])] += run.len() as u32;
        }
        let main = (0..sizes.len()).max_by_key(|&label| sizes[label]).unwrap_or_default() as u16;
        let placed = |(board, label): (Board, u16)| (census.place(board.code()).1, label);
        let mut strays: Vec<_> = space.boards_with(&labels, |label| label != main).into_iter().map(placed).collect();
        strays.sort_unstable();
        let any_board = space.boards_from(0).next().expect("every mix has a layout");
        Self { mix_type: census.place(any_board.code()).0, sizes, main, strays }
    }

    fn label_at(&self, place: u32) -> u16 {
        self.strays.binary_search_by_key(&place, |&(place, _)| place).map_or(self.main, |stray| self.strays[stray].1)
    }

    /// The least layout of each group, and its size.
    fn seeds(&self) -> impl Iterator<Item = (CommonCode, u32)> {
        let mut places = vec![0; self.sizes.len()];
        for &(place, label) in self.strays.iter().rev() {
            places[usize::from(label)] = place;
        }
        let leading_strays = (0..).zip(&self.strays).take_while(|&(number, &(place, _))| place == number).count();
        places[usize::from(self.main)] = leading_strays as u32;
        let seed = |place| Census::shared().layout(self.mix_type, place).expect("it is the place of a layout");
        places.into_iter().map(seed).zip(self.sizes.iter().copied())
    }
}

pub(super) fn build(recipe: &Terms, job: &Job) -> Result<Container> {
    let writer = start(recipe, job, Encoding::Strays)?;
    let mut mixes: Vec<MixGroups> =
        Mixes::new()?.each(job, |_, space| MixGroups::new(space))?.into_iter().map(|(_, _, found)| found).collect();
    sort::by_key(&mut mixes, |mix| mix.mix_type);

    // The groups are numbered through, mix after mix: first by their labels, and then in the order of their names.
    let firsts: Vec<usize> =
        mixes.iter().scan(0, |next, mix| Some(std::mem::replace(next, *next + mix.sizes.len()))).collect();
    let seeds: Vec<_> = mixes.iter().flat_map(MixGroups::seeds).collect();
    let names = name_groups(&seeds, |board| {
        let (mix_type, place) = Census::shared().place(board.code());
        firsts[usize::from(mix_type)] + usize::from(mixes[usize::from(mix_type)].label_at(place))
    });
    let are_main = mixes.iter().flat_map(|mix| (0..mix.sizes.len()).map(|label| label == usize::from(mix.main)));
    let mut groups: Vec<_> =
        names.iter().zip(&seeds).zip(are_main).map(|((&name, &(_, size)), is_main)| (name, size, is_main)).collect();
    sort::ascending(&mut groups);
    let list = GroupList::new(groups);
    let records: Vec<usize> = names.iter().map(|&name| list.find(name).expect("each name is listed")).collect();

    let mut by_mix = Vec::new();
    let mut by_group = vec![[0; 4]; mixes.iter().map(|mix| mix.strays.len()).sum()];
    let mut next_members: Vec<u32> = list.0.iter().map(|record| record.listed_before).collect();
    for (mix, &first) in mixes.iter().zip(&firsts) {
        for &(place, label) in &mix.strays {
            let record = records[first + usize::from(label)];
            by_mix.push((place << GROUP_BITS | (record - first) as u32).to_le_bytes());
            by_group[next_members[record] as usize] = place.to_le_bytes();
            next_members[record] += 1;
        }
    }
    writer.write_at(LIST, 0, &list.section())?;
    writer.write_at(BY_MIX, 0, by_mix.as_flattened())?;
    writer.write_at(BY_GROUP, 0, by_group.as_flattened())?;
    job.control().check()?;
    writer.finish(&[])
}
