//! How each learning platform names what it puts in a download.

use super::claim::{Claim, Located, Upload, stem};
use super::receipts;
use super::template::{Fields, fields};
use crate::sheet::timestamp::{DateOrder, Timestamp};
use std::collections::{BTreeMap, BTreeSet};

pub(super) struct Platform {
    /// The [templates](super::template) of its paths, of which the first that fits counts. A field
    /// `same` has one value throughout a download.
    forms: &'static [&'static str],
    sign: Sign,
    /// Corrects what one name alone leaves open.
    settle: fn(&mut [Claim]),
    receipt: Option<(&'static str, ReadReceipt)>,
}

/// Corrects the claims by a receipt, given its name and its text.
pub(super) type ReadReceipt = fn(&mut [Claim], &str, &str);

/// What shows that a folder comes from a platform.
#[derive(PartialEq)]
enum Sign {
    AnyName,
    MostNames,
    Receipt,
}

const PLAIN: Platform =
    Platform { forms: &[], sign: Sign::MostNames, settle: |_| {}, receipt: None };

const MOODLE: Platform = Platform {
    // From its `mod/assign/classes/downloader.php`.
    forms: &["{name}[_{id}]_assignsubmission_{plugin}[_][/]{file}"],
    sign: Sign::AnyName,
    ..PLAIN
};

const BRIGHTSPACE: Platform = Platform {
    // In a group's, the member who handed it in follows the group's name.
    forms: &["{id}-{number} - {name}[ ]- [{text} - ]{time}[ - ][/]{file}"],
    sign: Sign::AnyName,
    ..PLAIN
};

const BLACKBOARD_RECEIPT: &str = "{assignment}_{name}_{same}_{time}.txt";
const BLACKBOARD: Platform = Platform {
    // Before the time comes `attempt`, in the teacher's language.
    forms: &["{assignment}_{name}_{same}_{time}_{file}", BLACKBOARD_RECEIPT],
    settle: drop_assignment,
    receipt: Some((BLACKBOARD_RECEIPT, receipts::blackboard)),
    ..PLAIN
};

const CANVAS: Platform = Platform {
    // From its `lib/content_zipper.rb`.
    forms: &[
        "[LATE_]{name=anon}_{code}_{upload}_{file}",
        "[LATE_]{name=anon}_{code}_{file=text.html}",
        "[LATE_]{name=anon}_{code}_{file=link.html}",
        "{name}[_LATE]_{id}_{upload}_{file}",
        "{name}[_LATE]_{id}_{file=text.html}",
        "{name}[_LATE]_{id}_{file=link.html}",
    ],
    settle: keep_group_numbers,
    ..PLAIN
};

const GRADESCOPE: Platform = Platform {
    forms: &["submission_{upload}/{file}", "submission_{upload}.zip"],
    sign: Sign::Receipt,
    receipt: Some(("submission_metadata.yml", receipts::gradescope)),
    ..PLAIN
};

const TEAMS: Platform = Platform {
    forms: &[
        "Submitted files/{name}/{folder}/Version {upload}/{file}",
        "Submitted files/{name}/[Version {upload}/]{file}",
        "Working files/{name}/{draft}",
    ],
    ..PLAIN
};

/// A looser form comes after those that it could be mistaken for.
const PLATFORMS: [Platform; 6] = [MOODLE, BRIGHTSPACE, BLACKBOARD, CANVAS, GRADESCOPE, TEAMS];

/// What the platforms' forms say of the entries of one folder.
#[derive(Default)]
pub(super) struct Recognised {
    pub claims: Vec<Claim>,
    /// By each one's whole path.
    pub receipts: BTreeMap<Vec<String>, ReadReceipt>,
    /// Whether the names cannot be a student's own: they are unmistakable, or name several students.
    pub is_certain: bool,
}

pub(super) fn recognise(entries: &[Located]) -> Recognised {
    let mut rest = Vec::from_iter(entries.iter().map(|&entry| (entry, entry.path())));
    let mut found = Recognised::default();
    for platform in &PLATFORMS {
        let Some(mut claims) = platform.claims(&rest) else { continue };
        (platform.settle)(&mut claims);
        let is_several = claims.iter().any(|claim| claim.owner.name != claims[0].owner.name);
        found.is_certain |= is_several || platform.sign != Sign::MostNames;
        if let Some((_, read)) = platform.receipt {
            let receipts = rest.iter().filter(|(_, path)| platform.is_receipt(path));
            found.receipts.extend(receipts.map(|(it, _)| (it.entry.steps.clone(), read)));
        }
        found.claims.extend(claims);
        rest.retain(|(_, path)| platform.fields(path).is_none());
    }
    found
}

/// Whether the name of a file or a folder has the form that some platform gives to students' work.
pub(crate) fn is_submission_name(name: &str) -> bool {
    let paths = [name.to_owned(), format!("{name}/")];
    PLATFORMS.iter().any(|platform| paths.iter().any(|path| platform.fields(path).is_some()))
}

impl Platform {
    fn fields<'a>(&self, path: &'a str) -> Option<Fields<'a>> {
        self.forms.iter().find_map(|form| fields(form, path))
    }

    fn is_receipt(&self, path: &str) -> bool {
        self.receipt.is_some_and(|(form, _)| fields(form, path).is_some())
    }

    /// `None` unless these entries, each with its path, come from this platform.
    fn claims(&self, entries: &[(Located, String)]) -> Option<Vec<Claim>> {
        let (mut claims, mut same) = (Vec::new(), BTreeSet::new());
        let mut others = BTreeSet::from_iter(entries.iter().map(|(entry, _)| entry.item()));
        for (entry, path) in entries {
            let Some(fields) = self.fields(path) else { continue };
            same.extend(fields.get("same").copied());
            others.remove(entry.item());
            let claim = claim(*entry, &fields);
            claims.push(if self.is_receipt(path) { Claim { file: None, ..claim } } else { claim });
        }
        let works = BTreeSet::from_iter(claims.iter().map(|it| (&it.item, &it.owner.name))).len();
        let has_sign = match self.sign {
            Sign::AnyName => true,
            Sign::MostNames => works > others.len(),
            Sign::Receipt => entries.iter().any(|(_, path)| self.is_receipt(path)),
        };
        (has_sign && works > 0 && same.len() < 2).then_some(claims)
    }
}

fn claim(entry: Located, fields: &Fields) -> Claim {
    let field = |key| fields.get(key).copied();
    let file = match (field("draft"), field("folder"), field("file").unwrap_or_default()) {
        // A bot in a folder of this name gives way to any other.
        (Some(draft), ..) => format!("drafts/{draft}"),
        (_, Some(folder), file) => format!("{folder}/{file}"),
        (.., "") if entry.is_loose() => entry.item().into(),
        (.., file) => file.into(),
    };
    let mut claim = Claim::new(entry, field("name").unwrap_or(stem(entry.item())), &file);
    claim.owner.id = field("id").or(field("code")).unwrap_or_default().into();
    let order = field("upload").and_then(|it| it.parse().ok()).or_else(|| seconds(field("time")?));
    let assignment = field("folder").unwrap_or_default().into();
    Claim { upload: order.map(|order| Upload { assignment, order }), ..claim }
}

/// `None` if the time cannot be read, or its day could be its month.
fn seconds(time: &str) -> Option<u64> {
    // A file's name cannot hold a colon, so 9:26 has become 926.
    let end = time.rfind(|c: char| c.is_ascii_digit())? + 1;
    let digits = time[..end].bytes().rev().take_while(u8::is_ascii_digit).count();
    let mut time = time.to_owned();
    if digits > 2 {
        time.insert(end - 2, ':');
    }
    let stamp = Timestamp::parse(&time).filter(|stamp| !stamp.is_ambiguous())?;
    stamp.instant(DateOrder::YearMonthDay).map(|seconds| seconds as u64)
}

/// The assignment's name may have underscores, and so may a login. What all names start with
/// belongs to the assignment.
fn drop_assignment(claims: &mut [Claim]) {
    let first = claims[0].owner.name.clone();
    let mut starts = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    if let Some(start) =
        starts.find(|start| claims.iter().all(|it| it.owner.name.starts_with(start)))
    {
        claims.iter_mut().for_each(|claim| _ = claim.owner.name.drain(..start.len()));
    }
}

/// `team_1_55_901_bot.py` is the group `team_1`'s `bot.py`, or the student `team`'s `901_bot.py`.
/// The IDs of one assignment's uploads are close together, which tells which number is one.
fn keep_group_numbers(claims: &mut [Claim]) {
    let as_group = |claim: &Claim| {
        let (name, id) =
            (format!("{}_{}", claim.owner.name, claim.owner.id), claim.upload.as_ref()?.order);
        let (upload, file) = claim.file.as_ref()?.split_once('_')?;
        let mut group = Claim { file: Some(file.into()), ..claim.clone() };
        group.upload.as_mut()?.order = upload.parse().ok()?;
        // `LATE` would have marked the end of the name.
        let is_open = claim.item.starts_with(&name) && claim.owner.id.parse::<u64>().is_ok();
        (group.owner.name, group.owner.id) = (name, id.to_string());
        is_open.then_some(group)
    };
    let order = |claim: &Claim| claim.upload.as_ref().map(|upload| upload.order);
    let mut certain =
        Vec::from_iter(claims.iter().filter(|it| as_group(it).is_none()).filter_map(order));
    certain.sort_unstable();
    let mut ids = BTreeMap::<_, BTreeSet<_>>::new();
    for Claim { owner, .. } in &*claims {
        ids.entry(owner.name.clone()).or_default().insert(owner.id.clone());
    }
    for claim in claims {
        let Some(group) = as_group(claim) else { continue };
        let is_group = match certain.get(certain.len() / 2) {
            Some(&usual) => {
                let distance = |claim| order(claim).map(|order| order.abs_diff(usual));
                distance(&group) < distance(claim)
            }
            // With nothing to compare with: groups have small numbers or share one name, and an
            // upload's ID is larger than a group's.
            None => {
                order(&group) > order(claim)
                    && (claim.owner.id.len() < 3 || ids[&claim.owner.name].len() > 1)
            }
        };
        if is_group {
            *claim = group;
        }
    }
}
