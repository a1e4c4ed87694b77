//! A table's rows as a reduced decision diagram (Bryant, 1986), which finds the row that fits in
//! one step for each column, and stays small where wildcards stand for millions of cases.

use super::{COLUMNS, Case, Condition, Recent, TableRow};
use crate::error::{Error, Result, ensure};
use crate::game::{Game, Round};
use rustc_hash::FxHashMap;

/// Limits how often a row is tested against a branch, to under a second of work.
const MAX_WORK: usize = 50_000_000;
const MAX_BRANCHES: usize = 2_000_000;

/// Where a branch leads.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Link {
    /// One of the distinct rows of probabilities.
    Row(u32),
    Node(u32),
}

/// A test of one column.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Node {
    pub column: usize,
    /// One for each shape. An opponent's column has one more, for a round not yet played.
    pub branches: Vec<Link>,
}

/// Two tables that play alike have equal diagrams.
#[derive(Debug, PartialEq)]
pub(crate) struct Diagram {
    /// Where the last round leads, indexed by `mine * shapes + theirs`.
    after_last: Vec<Link>,
    pub shapes: usize,
    /// Children come before their parents.
    pub nodes: Vec<Node>,
    /// The distinct rows of probabilities. Row 0 is the first round's.
    pub probabilities: Vec<Vec<f64>>,
}

impl Diagram {
    /// Also returns whether each row is ever used.
    pub(super) fn new(game: &Game, rows: &[TableRow]) -> Result<(Self, Vec<bool>)> {
        let mut builder = Builder {
            game,
            rows,
            diagram: Self {
                after_last: Vec::new(),
                shapes: game.shape_count(),
                nodes: Vec::new(),
                probabilities: Vec::new(),
            },
            leaves: vec![None; rows.len()],
            known_rows: FxHashMap::default(),
            known_nodes: FxHashMap::default(),
            memo: FxHashMap::default(),
            work: 0,
        };
        // A row for the first round takes precedence, wherever it is in the table.
        let (first, later): (Vec<_>, Vec<_>) =
            (0..rows.len()).partition(|&row| rows[row].case.0[0] == Condition::Start);
        let root = builder.link(0, [first, later].concat(), Case::default())?;
        let Builder { mut diagram, leaves, .. } = builder;
        let rounds =
            game.shapes().flat_map(|mine| game.shapes().map(move |theirs| Round { mine, theirs }));
        diagram.after_last =
            rounds.map(|last| diagram.follow(root, Some(last).into(), 2)).collect();
        Ok((diagram, leaves.iter().map(Option::is_some).collect()))
    }

    #[inline]
    pub(crate) fn after(&self, Round { mine, theirs }: Round) -> Link {
        self.after_last[mine.index() * self.shapes + theirs.index()]
    }

    #[inline]
    pub(super) fn row(&self, recent: Recent) -> usize {
        let (Some(theirs), Some(mine)) = (recent.shape(0), recent.shape(1)) else { return 0 };
        let (Link::Row(row) | Link::Node(row)) =
            self.follow(self.after(Round { mine, theirs }), recent, COLUMNS.len());
        row as usize
    }

    /// Follows links until a row, or a node that tests column `end` or a later one.
    #[inline]
    fn follow(&self, mut link: Link, recent: Recent, end: usize) -> Link {
        while let Link::Node(node) = link
            && let Node { column, branches } = &self.nodes[node as usize]
            && *column < end
        {
            link = branches[recent.shape(*column).map_or(self.shapes, |it| it.index())];
        }
        link
    }
}

struct Builder<'a> {
    game: &'a Game,
    rows: &'a [TableRow],
    diagram: Diagram,
    /// The link of each written row, once it has been used.
    leaves: Vec<Option<Link>>,
    known_rows: FxHashMap<Vec<u64>, Link>,
    known_nodes: FxHashMap<Node, Link>,
    memo: FxHashMap<(usize, Vec<usize>), Link>,
    work: usize,
}

impl Builder<'_> {
    /// Builds the diagram from `column` on, for the `rows` that match `path` so far.
    fn link(&mut self, column: usize, mut rows: Vec<usize>, path: Case) -> Result<Link> {
        let rest = |row: usize| &self.rows[row].case.0[column..];
        let always = rows.iter().position(|&row| rest(row).iter().all(|it| *it == Condition::Any));
        rows.truncate(always.map_or(usize::MAX, |index| index + 1));
        if always == Some(0) || rows.is_empty() && column >= 2 {
            return self.leaf(rows.first().copied(), path);
        }
        let key = (column, rows);
        if let Some(&link) = self.memo.get(&key) {
            return Ok(link);
        }
        let link = self.node(column, &key.1, path)?;
        self.memo.insert(key, link);
        Ok(link)
    }

    fn node(&mut self, column: usize, rows: &[usize], path: Case) -> Result<Link> {
        let (all, shapes) = (self.rows, self.game.shape_count());
        self.work += rows.len() * shapes;
        ensure!(
            self.work <= MAX_WORK && self.memo.len() * shapes <= MAX_BRANCHES,
            "its rows overlap in too many ways; use fewer rows or fewer columns"
        );
        let mut unplayed = path;
        unplayed.0[column..COLUMNS.len().min(column + 2)].fill(Condition::Start);
        let fits_unplayed = |row: &usize| {
            !all[*row].case.0[column..].iter().any(|it| matches!(it, Condition::Is(_)))
        };
        let start = column.is_multiple_of(2).then(|| rows.iter().copied().find(fits_unplayed));
        let start = start.map(|row| self.leaf(row, unplayed)).transpose()?;
        let mut branches = Vec::with_capacity(shapes + 1);
        for shape in self.game.shapes().map(Condition::Is) {
            let fits = |row: &usize| [Condition::Any, shape].contains(&all[*row].case.0[column]);
            let rows = rows.iter().copied().filter(fits).collect();
            branches.push(self.link(column + 1, rows, path.with(column, shape))?);
        }
        branches.extend(start);
        if branches.iter().all(|&link| link == branches[0]) {
            return Ok(branches[0]);
        }
        let nodes = &mut self.diagram.nodes;
        Ok(*self.known_nodes.entry(Node { column, branches }).or_insert_with_key(|node| {
            nodes.push(node.clone());
            Link::Node(nodes.len() as u32 - 1)
        }))
    }

    fn leaf(&mut self, row: Option<usize>, path: Case) -> Result<Link> {
        let row = row.ok_or_else(|| uncovered(path, self.game))?;
        Ok(*self.leaves[row].get_or_insert_with(|| {
            let (weights, known) = (&self.rows[row].weights, &mut self.diagram.probabilities);
            let total: f64 = weights.iter().sum();
            let row: Vec<_> = weights.iter().map(|weight| weight / total).collect();
            let bits = row.iter().map(|chance| chance.to_bits()).collect();
            *self.known_rows.entry(bits).or_insert_with(|| {
                known.push(row);
                Link::Row(known.len() as u32 - 1)
            })
        }))
    }
}

fn uncovered(case: Case, game: &Game) -> Error {
    Error::input(match case.0[0] {
        Condition::Start => {
            "no row covers the first round; add one with start under mine and theirs".into()
        }
        _ => format!("no row covers {}; add one, or a last row with * and *", case.text(game)),
    })
}
