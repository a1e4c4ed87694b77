//! What a verb says about who wins. One that is not known here says nothing.

use super::words::relation;
use crate::game::Outcome;

/// English verbs whose subject wins, without their `s`.
const WINNING: &str = "absorb attack bash bat beat bend bite blind block blow blunt boil break \
    burn bury capture catch chase chill chop clog conquer corrode counter cover crack crush curse \
    cut damage dampen decapitate defeat deflect demolish destroy devour disarm disprove dissolve \
    dodge dominate douse drink drown dull eat electrocute enclose erode evaporate extinguish fell \
    flatten flood freeze frighten grab hit hunt hurt impale kick kill knock melt outrun outsmart \
    outwit overcome overpower peck pierce poison pound punch quench rip rust scare shatter shock \
    shoot shred sink slash slay slice smash smother snap soak squash squish stab sting stomp stop \
    strike stun surround swallow swat tear top trample trap trump vanquish vaporise vaporize wash \
    win wrap zap";
/// Whole phrases, with commas between them, in English and the languages most often met.
const WINS: &str = "stronger than,better than,strong against,superior to,effective against,\
    prey on,preys on,prey upon,preys upon,tie up,ties up,tie down,ties down,\
    super effective against,schlägt,besiegt,gewinnt,bat,gagne,vence,gana,derrota,ganha,batte,vince,\
    verslaat,wint,slår,vinner,bije,pokonuje,wygrywa,poráží,бьет,бьёт,побеждает,перемагає";
const LOSES: &str = "lose,loses,lost,losing,fear,fears,yield,yields,succumb,succumbs,surrender,\
    surrenders,submit,submits,flee,flees,falls to,fall to,bows to,dies,gives way,gives in,runs from,\
    runs away,hides from,weak,weaker,worse,inferior,vulnerable,afraid,scared of,no match,\
    prey to,prey of,prey for,\
    verliert,verlieren,unterliegt,perd,perdent,pierde,pierden,perde,perdem,verliest,verliezen,\
    förlorar,taper mot,taber,przegrywa,przegrywają,prohrává,häviää,kalah,проигрывает,проигрывают,\
    уступает,уступают,програє";
const TIES: &str = "tie,ties,equals,unentschieden,empata,pareggia";
const AUXILIARIES: &str =
    "is are gets get was always also can be wird werden est sont es son é è viene wordt blir";
/// Words that introduce the agent of a passive verb.
const AGENTS: &str = "by von vom durch par por pelo pela da dal dalla dalle door av";
/// The Chinese and Japanese characters for "lose" and for the passive.
const LOSING_SIGNS: [char; 5] = ['输', '輸', '负', '負', '被'];

/// The result for the verb's subject.
pub(super) fn meaning(verb: &str) -> Option<Outcome> {
    let is_in = |list: &str, word: &str| list.split_whitespace().any(|known| known == word);
    let all: Vec<_> = verb.split(' ').collect();
    let words = &all[all.iter().take_while(|word| is_in(AUXILIARIES, word)).count()..];
    let starts = |phrases: &str| {
        phrases.split(',').any(|phrase| words.starts_with(&Vec::from_iter(phrase.split(' '))))
    };
    let is_passive = words.last() == Some(&"by")
        || words.len() < all.len() && words.iter().any(|word| is_in(AGENTS, word));
    let head = *words.first()?;
    let stems = [Some(head), head.strip_suffix('s'), head.strip_suffix("es")];
    match verb {
        "<" | "<-" | "←" => Some(Outcome::Loss),
        ">" => Some(Outcome::Win),
        "=" => Some(Outcome::Draw),
        _ if is_passive || starts(LOSES) || verb.contains(LOSING_SIGNS) => Some(Outcome::Loss),
        _ if starts(TIES) && !starts(WINS) => Some(Outcome::Draw),
        // "Is cut" and "gets hit" are not "cuts" and "hits".
        _ if ["is", "are", "gets", "get"].contains(&all[0]) && !starts(WINS) => relation(verb),
        _ if starts(WINS) || stems.into_iter().flatten().any(|stem| is_in(WINNING, stem)) => {
            Some(Outcome::Win)
        }
        _ => relation(verb),
    }
}
