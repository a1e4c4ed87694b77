//! Whether a bot is self-contained: it uses nothing that its matches would share in one process.

use super::Syntax;
use super::lexer::Kind;
use super::sources::Sources;

/// Each match has its own globals, except for Node's. Work that is put off could run in another match.
const JAVASCRIPT: &str = "require import process fetch eval Function globalThis global Buffer crypto \
    performance Date setTimeout setInterval setImmediate queueMicrotask Promise async";
/// Each match has its own classes, but not Java's. The first are packages.
const JAVA: &str = "io nio net time concurrent reflect invoke logging prefs javax sun jdk Thread Timer \
    Runtime ProcessBuilder ClassLoader forName getClass parallel parallelStream setProperty \
    getProperties setDefault setOut setErr nanoTime currentTimeMillis Date Calendar StrictMath";
/// Each match has only an object for its top level, which a bot could notice by looking for names.
const RUBY: &str = "require require_relative load autoload eval instance_eval class_eval module_eval \
    binding send __send__ method_missing respond_to? defined? rescue const_set const_get \
    class_variable_set instance_variable_set define_method define_singleton_method prepend refine \
    Object Kernel ObjectSpace ENV File IO Dir open Thread Fiber Time Process sleep system spawn fork \
    at_exit trap srand seed new_seed bytes random_number DEFAULT";

pub(super) fn is_self_contained(sources: &Sources) -> bool {
    let file = sources.main();
    match file.syntax {
        Syntax::JavaScript => !file.mentions(JAVASCRIPT),
        Syntax::Java => sources.all().all(|it| !it.outline.mentions(JAVA)),
        Syntax::Ruby => {
            let is_own = |at| file.unit(&file.at(at).text).is_some() || file.at(at).is("self");
            // A global, a command, `class ::Array`, `class << Math` or `def Math.count`.
            let reaches_out = |at| {
                let token = file.at(at);
                token.is_word() && token.text.starts_with('$')
                    || token.kind == Kind::Text && file.text[token.place.start..].starts_with('`')
                    || token.is_among("class module") && file.at(at + 1).is("::")
                    || token.is("class") && file.at(at + 1).is("<") && !is_own(at + 3)
                    || token.is("def") && file.at(at + 2).is(".") && !is_own(at + 1)
            };
            sources.all().count() == 1
                && sources.bases.is_empty()
                && !file.mentions(RUBY)
                && !file.all().any(reaches_out)
        }
    }
}
