use super::*;

/// Rows with any mix of wildcards, shapes and starts, and a last one that covers the rest.
pub(crate) fn random_rows(game: &Game, memory: usize, dice: &mut Dice) -> Vec<TableRow> {
    let count = 1 + dice.below(40);
    let row = |index| {
        let mut case = Case::default();
        for column in (0..2 * memory).filter(|_| index + 1 < count) {
            match dice.below(8) {
                0 if column % 2 == 0 => {
                    case.0[column..].fill(Condition::Start);
                    break;
                }
                1..4 => case.0[column] = Condition::Is(Shape::new(dice.below(game.shape_count()))),
                _ => {}
            }
        }
        let mut weights: Vec<_> = game.shapes().map(|_| dice.below(3) as f64).collect();
        weights[dice.below(game.shape_count())] += 1.0;
        TableRow { case, weights }
    };
    (0..count).map(row).collect()
}

#[test]
fn the_diagram_finds_the_first_row_that_fits() {
    let (game, mut dice) = (Game::rps(), Dice::seeded(1));
    let cases = Case::all(&game, &[0, 1, 2, 3, 4, 5]);
    assert_eq!(cases.len(), 1 + 9 + 81 + 729);
    for _ in 0..200 {
        let rows = random_rows(&game, 3, &mut dice);
        let (table, applied) = Table::of_rows(&game, &rows).unwrap();
        let mut used = vec![false; rows.len()];
        for case in &cases {
            let own = rows.iter().position(|it| it.case == Case::FIRST_ROUND && *case == it.case);
            let first = own.or(rows.iter().position(|row| row.case.covers(case))).unwrap();
            let total: f64 = rows[first].weights.iter().sum();
            let wanted: Vec<_> = rows[first].weights.iter().map(|it| it / total).collect();
            assert_eq!(table.probabilities(Recent::of(case)), wanted);
            used[first] = true;
        }
        assert_eq!(applied, used);
        let in_full = Table::of_cases(&game, &[0, 1, 2, 3, 4, 5], |case| {
            table.probabilities(Recent::of(case)).into()
        });
        assert_eq!(in_full.chances(), table.chances());
        assert_eq!(in_full.fingerprint(&game), table.fingerprint(&game));
    }
}

#[test]
fn wildcards_keep_a_long_memory_small_in_the_largest_game() {
    let game = Game::balanced(101).unwrap();
    let only = |shape| game.shapes().map(|it| f64::from(it == shape)).collect();
    let copies = game.shapes().map(|shape| TableRow {
        case: Case::default().with(4, Condition::Is(shape)),
        weights: only(shape),
    });
    let rest = TableRow { case: Case::default(), weights: vec![1.0; 101] };
    let (table, _) = Table::of_rows(&game, &copies.chain([rest]).collect::<Vec<_>>()).unwrap();
    assert_eq!((table.memory(), table.diagram().nodes.len()), (3, 3));
}
