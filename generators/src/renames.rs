//! What all the renames share: one definition and its uses get a new name, and nothing else
//! changes. They have the same contract, inverse and structural expectation.

use astgen_core::{
    Case, Contract, Control, Expectation, Failure, Gen, Inverse, Program, Request, Structure,
    Table, Target, Trial, choices,
};
use astgen_rust::{
    Source,
    syntax::{lex, name_at, names, normal_tokens, unraw},
};
use itertools::Itertools;
use syn::spanned::Spanned;

use crate::{
    declarations::Declarations,
    entry::Entry,
    exemptions::{
        Controls, inactive_code,
        printing::{mask_names, prints_name},
        values::{POSITION_REASON, prints_position},
    },
};

/// A name that no rename may give.
const INVALID: &str = "two words";

/// The rename `name`, with no sites and no cases.
pub(crate) fn rename_entry(name: &'static str) -> Entry {
    let contract = Contract::same_behaviour()
        .except_if_explained(
            "name-in-use",
            "the rename was asked to take a name in use",
            takes_name_in_use,
        )
        .except(
            "printed-name",
            "the program prints the name that was changed",
            prints_changed_name,
        );
    Entry::bare(name, contract)
        .in_family("rename")
        .except_if_explained("position", POSITION_REASON, prints_position)
        .except("inactive-code", inactive_code::REASON, inactive_code::breaks)
        .except_if_explained(
            "file-name",
            "rustc wants a module file's name in ASCII",
            |trial, failure| {
                failure.has_error_code(&["E0754"]).then(|| with_unused_name(trial.case))
            },
        )
        .with_inverse(rename_back)
        .with_structure(only_names_change)
}

/// Asks for the rename `name` at the mark of each of `sources`, with each of `new_names`.
pub(crate) fn rename_cases(
    name: &'static str,
    sources: impl Gen<Item = Source>,
    new_names: Table<&'static str>,
) -> impl Gen<Item = Case> {
    (sources, new_names).map(move |(source, new_name)| {
        let mut case = source.case(name);
        case.request = case.request.with_new_name(new_name);
        if new_name == INVALID {
            case.expecting(Expectation::Refuse("that is no name".to_owned()))
        } else {
            case
        }
    })
}

/// The dimension `new-name` for a type, a variant or a type parameter.
pub(crate) fn new_type_names() -> Table<&'static str> {
    choices(
        "new-name",
        [("fresh", "Renamed"), ("non-ascii", "Größer"), ("keyword", "dyn"), ("invalid", INVALID)],
    )
}

/// The dimension `new-name` for a lifetime or a label.
pub(crate) fn new_lifetime_names() -> Table<&'static str> {
    choices("new-name", [("fresh", "'renamed"), ("keyword", "'fn"), ("invalid", INVALID)])
}

/// The old and the new name, without `r#` or `'`.
fn both_names(case: &Case) -> Option<(&str, &str)> {
    let new = unraw(case.request.new_name.as_deref()?.trim_start_matches('\''));
    Some((name_at(&case.program, &case.request.target)?, new))
}

/// The program already has the new name. The control renames to a name that it does not have.
fn takes_name_in_use(Trial { case, .. }: &Trial<'_>, _: &Failure) -> Controls {
    let ((old, new), declarations) = (both_names(case)?, Declarations::of(&case.program)?);
    let is_field = |name: &str| declarations.fields.iter().any(|field| field.member == name);
    // A field can only clash with another field. For other names, a keyword in the program is no
    // clash unless it is written as a raw identifier.
    let is_in_use = if is_field(old) { is_field(new) } else { has_identifier(&case.program, new) };
    is_in_use.then(|| with_unused_name(case))
}

/// The same rename to a name in ASCII that the program does not have.
fn with_unused_name(case: &Case) -> Vec<Control> {
    let mut control = case.clone().expecting(Expectation::Unknown);
    let name = case.request.new_name.as_deref().unwrap_or_default();
    control.request.new_name = Some(unraw(name).replace(|c: char| !c.is_ascii(), "x") + "_unused");
    vec![Control::WithoutExcuse(control)]
}

fn has_identifier(program: &Program, name: &str) -> bool {
    let tokens = program.files().flat_map(|(_, text)| lex(text).unwrap_or_default());
    tokens.into_iter().any(|token| {
        unraw(&token.text) == name && syn::parse_str::<syn::Ident>(&token.text).is_ok()
    })
}

fn prints_changed_name(trial: &Trial<'_>, failure: &Failure) -> bool {
    both_names(trial.case).is_some_and(|names| prints_name(trial, failure, names.into()))
}

/// The positions of the fields whose names differ.
fn renamed_fields(old: &Declarations, new: &Declarations) -> Vec<usize> {
    old.fields.iter().zip(&new.fields).positions(|(old, new)| old.member != new.member).collect()
}

/// The inverse: renames the same thing to its old name.
fn rename_back(case: &Case, after: &Program) -> Option<Inverse> {
    let (old, new) = both_names(case)?;
    let fields = Declarations::of(after)?;
    let target = match renamed_fields(&Declarations::of(&case.program)?, &fields).first() {
        Some(&position) => {
            let field = &fields.fields[position];
            Target::cursor(&field.file, field.syntax.ident.span().byte_range().start)
        }
        // Anything but a field is found by its new name, which works only if the input does not
        // already have that name.
        None if has_identifier(&case.program, new) => return None,
        None => after.files().find_map(|(path, text)| {
            let is_new =
                |text: &str| unraw(text) == new && syn::parse_str::<syn::Ident>(text).is_ok();
            // At an import, a rename makes an alias and leaves the definition alone.
            let tokens = lex(text)?;
            let statements = tokens.split(|it| it.text == ";");
            let mut outside_imports = statements.flat_map(|it| {
                let import = it.iter().position(|it| it.text == "use").unwrap_or(it.len());
                let is_alias = move |at: usize| at > 0 && it[at - 1].text == "as";
                (0..it.len()).filter(move |&at| at < import || is_alias(at)).map(move |at| &it[at])
            });
            let token = outside_imports.find(|token| is_new(&token.text))?;
            Some(Target::cursor(path, token.range().start))
        })?,
    };
    let tick = if case.request.new_name.as_ref()?.starts_with('\'') { "'" } else { "" };
    // A parameter that was `self` comes back with its calls rewritten, which is no fault.
    (old != "self").then(|| {
        Inverse::Ask(
            Request::new(&case.request.refactoring, target).with_new_name(format!("{tick}{old}")),
        )
    })
}

/// The structural expectation: the new name appears, and nothing but names changed.
fn only_names_change(case: &Case, after: &Program) -> Structure {
    let Some((old, new)) = both_names(case) else { return Structure::Holds };
    // A rename is right to change more than names if it is to or from `self` or `_`, or if an
    // import has either name as its alias.
    let has_alias = |program: &Program| {
        program
            .files()
            .any(|(_, text)| [old, new].iter().any(|it| text.contains(&format!(" as {it}"))))
    };
    if [old, new].iter().any(|name| matches!(*name, "self" | "_"))
        || has_alias(&case.program)
        || has_alias(after)
    {
        return Structure::Holds;
    }
    let declarations = Declarations::of(&case.program).zip(Declarations::of(after));
    let Some((declared, renamed)) = declarations
        .map(|(old, new)| (old.field_at(&case.request.target), renamed_fields(&old, &new)))
    else {
        return Structure::Holds;
    };
    let skeleton = |program| skeleton(program, [old, new]);
    Structure::Wrong(if !names(after).contains(new) {
        "the new name is nowhere".to_owned()
    } else if renamed.len() > 1
        || declared.is_some_and(|declared| renamed.iter().any(|&it| it != declared))
    {
        "another field was renamed".to_owned()
    } else if skeleton(&case.program)
        .zip(skeleton(after))
        .is_some_and(|(before, after)| before != after)
    {
        "more than names changed".to_owned()
    } else {
        return Structure::Holds;
    })
}

/// The normalised tokens of each file, with both `names` replaced by one stand-in. The files are
/// sorted by content, since renaming a module changes their paths.
fn skeleton(program: &Program, names: [&str; 2]) -> Option<Vec<Vec<String>>> {
    let (plain, keywords): (Vec<_>, Vec<_>) =
        names.into_iter().partition(|name| syn::parse_str::<syn::Ident>(name).is_ok());
    let files = program.files().map(|(path, text)| {
        let unraw = |text: String, keyword: &&str| {
            text.replace(&format!("r#{keyword}"), "renamed")
                .replace(&format!("{{{keyword}"), "{renamed")
        };
        let text = mask_names(&keywords.iter().fold(text.to_owned(), unraw), &plain);
        normal_tokens(&Program::new(path, text, program.edition()))
    });
    Some(files.collect::<Option<Vec<_>>>()?.into_iter().sorted().collect())
}
