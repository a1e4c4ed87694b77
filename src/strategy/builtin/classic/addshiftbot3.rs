use super::kit::*;

pub(super) const BUILTIN: Builtin = Builtin {
    name: "addshiftbot3",
    about: "Mostly plays the sum of the last two shapes plus an offset that shifts when it loses",
    build: |_, _| classic!(AddShift<V>),
    ..CLASSIC
};

#[derive(Default)]
struct AddShift<V> {
    offset: Int<V>,
    /// The rounds played with this offset, and the losses minus wins in them.
    age: Int<V>,
    deficit: Int<V>,
}

impl<V: Lanes> Classic<V> for AddShift<V> {
    #[inline(always)]
    fn learn(&mut self, past: &Past<V>, _: Mask<V>) {
        self.age += 1;
        self.deficit = self.deficit - past.result();
        // The offset stays while the deficit is under 3 or, after 20 rounds, under `age / 10`.
        let (is_long, needed) = (self.age.gt(20), (self.deficit.max(0) + 1) * 10);
        let stays = is_long & !needed.gt(self.age) | !is_long & self.deficit.lt(3);
        self.offset = stays.select(self.offset, (self.offset + 2).modulo_3());
        (self.age, self.deficit) = (self.age.only_if(stays), self.deficit.only_if(stays));
    }

    #[inline(always)]
    fn play(&mut self, past: &Past<V>, dice: &mut ColumnDice<V>) -> Int<V> {
        let is_random = at_first_or(0.2, past, dice);
        dice.below_if(is_random, 3, past.mine(0) + past.theirs(0) + self.offset)
    }
}
