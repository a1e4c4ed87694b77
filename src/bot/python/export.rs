//! A notebook that was saved or pasted as a `.py` file, with lines that only IPython can run.

use super::lexer::{
    self,
    Token::{Symbol, Word},
};

/// What Colab puts before a cell magic, which it turns into comments with the rest of its cell.
const COMMENTED: &str = "# %%";
/// Jupyter exports a cell magic as this call, with its name, arguments and body as strings.
const CALLED: &str = "get_ipython().run_cell_magic(";

/// Whether plain Python would fail on the source's IPython lines, or would find nothing defined.
pub(super) fn is_notebook(source: &str) -> bool {
    let starts_a_line = |start| source.lines().any(|line| line.starts_with(start));
    let is_ipythons = |line: &lexer::Line| {
        let tokens = &line.tokens[..];
        line.indent == 0
            && matches!(
                tokens,
                [Symbol('!'), ..]
                    | [Symbol('%'), Word(_), ..]
                    | [Word("get_ipython"), Symbol('('), ..]
                    | [Word("from"), Word("google"), Symbol('.'), Word("colab"), ..]
            )
    };
    let may_have_one = ["!", "%", "get_ipython", "from google"].into_iter().any(starts_a_line);
    may_have_one && lexer::lines(source).0.iter().any(is_ipythons)
        || source.contains("# Commented out IPython magic")
            && !["def ", "class "].into_iter().any(starts_a_line)
            && starts_a_line("# %%writefile")
}

/// The notebook's original cells, each with the number of lines before it in the file.
pub(super) fn cells(source: &str) -> Vec<(usize, String)> {
    let (mut cells, mut lines) = (vec![(0, String::new())], source.lines().enumerate().peekable());
    while let Some((at, line)) = lines.next() {
        let magic =
            if line.strip_prefix(COMMENTED).is_some_and(|it| it.starts_with(char::is_alphabetic)) {
                let body =
                    std::iter::from_fn(|| lines.next_if(|it| it.1.starts_with('#')).map(|it| it.1));
                let uncommented =
                    |line: &str| format!("{}\n", line.strip_prefix("# ").unwrap_or(&line[1..]));
                Some([line].into_iter().chain(body).map(uncommented).collect())
            } else {
                line.strip_prefix(CALLED).and_then(called)
            };
        match magic {
            Some(text) => {
                let next = lines.peek().map_or(at, |it| it.0);
                cells.extend([(at, text), (next, String::new())]);
            }
            None if line.starts_with("# In[") => cells.push((at + 1, String::new())),
            None => cells.last_mut().into_iter().for_each(|cell| cell.1.extend([line, "\n"])),
        }
    }
    cells
}

/// Rebuilds a cell from the three string literals that are passed to `run_cell_magic`.
fn called(arguments: &str) -> Option<String> {
    let mut chars = arguments.chars();
    let mut string = || {
        let (quote, mut text) = (chars.find(|c| ['\'', '"'].contains(c))?, String::new());
        loop {
            match chars.next()? {
                c if c == quote => return Some(text),
                '\\' => text.push(match chars.next()? {
                    'n' => '\n',
                    't' => '\t',
                    other => other,
                }),
                c => text.push(c),
            }
        }
    };
    Some(format!("%%{} {}\n{}", string()?, string()?, string()?))
}
