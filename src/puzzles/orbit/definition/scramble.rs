//! A state as people write it for a definition: moves, in its own notation or another, or stickers.

use super::{
    model::Definition,
    sequence::Power,
    spelling::{self, Spelling},
    stickers,
    variants::Variant,
};
use crate::{
    Remedy, Result,
    notation::{self, MAX_MOVES, Source},
    orbit::{
        Transformation,
        position::{Position, Tips},
    },
    sort,
    text::invalid,
};

impl Definition {
    /// What `moves` do. They may have amounts (`U2'`), groups, commutators, conjugates and comments.
    pub fn transformation(&self, moves: &str) -> Result<Transformation> {
        let source = spelling::source(moves, &self.content().names)?;
        self.product(&self.read_moves(&source, None, &|_| false)?)
    }

    /// The names of the forms that [`read_scramble`](Self::read_scramble) takes.
    pub(crate) fn forms(&self) -> impl Iterator<Item = &'static str> {
        let stickers = self.stickers_a_side().map(|_| "facelets");
        ["moves", "niss"].into_iter().chain(stickers).chain(self.variant().map(|variant| variant.name))
    }

    /// The size of the cube, if this is one whose stickers are known.
    pub(crate) fn stickers_a_side(&self) -> Option<usize> {
        let count: usize = self.extras()?.stickers.iter().map(Vec::len).sum();
        (count > 0).then(|| (count / 6).isqrt())
    }

    /// Reads a state in one of the [`forms`](Self::forms). `is_in_use` says whether a move is one that the caller counts:
    /// a text with it is then surely in this definition's own notation.
    pub(crate) fn read_scramble(
        &self,
        text: &str,
        form: Option<&str>,
        is_in_use: &dyn Fn(&str) -> bool,
    ) -> Result<Position> {
        let source = spelling::source(text, &self.content().names)?;
        let form = form.map(str::to_ascii_lowercase);
        match form.as_deref() {
            Some("facelets") => return stickers::read(self, &source).map(Position::whole),
            None if stickers::are_meant(self, &source) => return stickers::read(self, &source).map(Position::whole),
            _ => {}
        }
        let powers = self.read_moves(&source, form.as_deref(), is_in_use)?;
        let state = self.product(&powers)?;
        Ok(Position { tips: self.tips_after(&powers)?, ..Position::whole(state) })
    }

    fn variant(&self) -> Option<&'static Variant> {
        Variant::of(self.orbits().iter().map(|orbit| orbit.pieces()), &self.content().names)
    }

    /// The moves in this definition's own notation, or in its variant if `form` names that or only that reads them.
    /// A text that may well be in either, and means different moves in the two, is refused.
    fn read_moves(&self, source: &Source, form: Option<&str>, is_in_use: &dyn Fn(&str) -> bool) -> Result<Vec<Power>> {
        let names = &self.content().names;
        let read = |variant| {
            let spelling = Spelling { names, layers: &|| self.layers(), variant, is_strict: false };
            let read = if form == Some("niss") { notation::read_niss } else { notation::read };
            read(source, &spelling, MAX_MOVES)
        };
        let Some(variant) = self.variant() else { return read(None) };
        if form == Some(variant.name) {
            return read(Some(variant));
        }
        let own = read(None).or_else(|error| read(Some(variant)).map_err(|_| error))?;
        let has_move =
            |name: &str| names.get(name).is_some_and(|named| own.iter().any(|power| power.index == named.index));
        let is_doubtful = form.is_none() && variant.doubtful.is_some_and(|name| !is_in_use(name) && has_move(name));
        if is_doubtful && read(Some(variant)).is_ok_and(|other| other != own) {
            let &Variant { name, forms, .. } = variant;
            let cause = format!(
                "this is ambiguous: the WCA's notation and that of algorithms, {name}, give its letters to different moves"
            );
            return Err(invalid(format!("{cause}; name the form")).with_remedy(Remedy::NameForm { forms }));
        }
        Ok(own)
    }

    /// Each move that turns a tip, with the slot of the piece that bears it.
    pub(crate) fn tip_moves(&self) -> impl Iterator<Item = (&str, usize)> {
        self.extras().into_iter().flat_map(|extras| &extras.tips).map(|(name, &slot)| (name.as_str(), slot))
    }

    /// How far `powers` leave each tip turned.
    fn tips_after(&self, powers: &[Power]) -> Result<Tips> {
        let names = &self.content().names;
        let turning: Vec<_> =
            self.tip_moves().filter_map(|(name, slot)| Some((names.get(name)?.index, slot))).collect();
        let slot_of = |power: &Power| turning.iter().find(|&&(index, _)| index == power.index).map(|&(_, slot)| slot);
        let mut tips = Tips::default();
        if !powers.iter().any(|power| slot_of(power).is_some()) {
            return Ok(tips);
        }
        for run in powers.split_inclusive(|power| slot_of(power).is_some()) {
            // A scramble turns its tips last, so most of its moves have no turned tip to carry.
            if tips.count() > 0 {
                tips = tips.after(&self.product(run)?);
            }
            let last = run[run.len() - 1];
            if let Some(slot) = slot_of(&last) {
                tips.turn(slot, last.amount);
            }
        }
        Ok(tips)
    }

    /// The moves that put these tips right; empty if none is turned.
    pub(crate) fn tip_turns(&self, tips: &Tips) -> String {
        let mut turned: Vec<_> = self.tip_moves().filter(|&(_, slot)| tips.twist(slot) != 0).collect();
        sort::by_key(&mut turned, |&(_, slot)| slot);
        let turn = |(name, slot): (&str, usize)| format!("{name}{}", if tips.twist(slot) == 1 { "'" } else { "" });
        turned.into_iter().map(turn).collect::<Vec<_>>().join(" ")
    }
}
