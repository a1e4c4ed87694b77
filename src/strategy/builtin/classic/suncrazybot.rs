use super::kit::*;

pub(super) const BUILTIN: Builtin = Builtin {
    name: "suncrazybot",
    about: "Follows a random table of its own last shape, and redraws it when things go badly",
    credit: Some("Sunir Shah"),
    build: |_, _| classic!(Crazy<V>),
    ..CLASSIC
};

#[derive(Default)]
struct Crazy<V> {
    table: [Int<V>; 3],
    redraw_chance: Real<V>,
}

impl<V: Lanes> Classic<V> for Crazy<V> {
    #[inline(always)]
    fn learn(&mut self, past: &Past<V>, _: Mask<V>) {
        self.redraw_chance = self.redraw_chance + Real::from(Int::from(1) - past.result()) * 0.05;
    }

    #[inline(always)]
    fn play(&mut self, past: &Past<V>, dice: &mut ColumnDice<V>) -> Int<V> {
        let redraws = at_first_or(self.redraw_chance, past, dice);
        for shape in &mut self.table {
            *shape = dice.below_if(redraws, 3, *shape);
        }
        self.redraw_chance = self.redraw_chance.only_if(!redraws);
        let ([after_rock, after_paper, after_scissors], last) = (self.table, past.mine(0));
        last.eq(0).select(after_rock, last.eq(1).select(after_paper, after_scissors))
    }
}
