//! A maintainer's words for syntax, and for what rustc's errors say of an edit.

use astgen_core::CompileError;
use syn::{Expr, ImplItem, Item, Stmt, TraitItem};

use crate::syntax::tree::{Node, Syntax};

pub(super) const DECLARED_TWICE: &str = "declares a name twice";
const OUTSIDE_IMPL: &str = "leaves `Self` or `self` outside its impl";

const FAULTS: [(&[u16], &str); 36] = [
    (&[4, 5], "leaves a pattern that does not cover every value"),
    (&[15, 435], "puts code that is not constant where a constant must be"),
    (&[23, 26, 27, 408, 532, 533, 769], "leaves a pattern that does not fit its type"),
    (&[46, 49, 50, 53, 185, 186, 195, 276, 407], "leaves an impl that does not fit its trait"),
    (&[57, 61, 593], "leaves a call with the wrong number of arguments"),
    (&[63, 559, 560], "leaves a struct literal with the wrong fields"),
    (&[70, 67], "leaves an assignment to what is not a place"),
    (&[106, 621, 637, 726], "leaves out a lifetime"),
    (&[261], "uses a lifetime that is not declared there"),
    (&[107], "gives the wrong number of generic arguments"),
    (&[116, 117, 119, 210], "writes an impl that conflicts or is not allowed"),
    (&[121], "writes `_` where a type must be spelled out"),
    (&[124, 201, 252, 255, 403, 415, 416, 428, 592], DECLARED_TWICE),
    (&[133], "leaves unsafe code outside `unsafe`"),
    (&[207, 392], "leaves a generic parameter unused"),
    (&[267, 268, 426, 571, 695, 696, 767], "cuts a `break` or `continue` off from its loop"),
    (&[277], "leaves a trait bound unmet"),
    (&[282, 283, 284, 689, 790], "loses what a type was inferred from"),
    (&[308, 317, 69], "leaves types that do not match"),
    (&[364, 365, 446, 451, 603, 616, 624], "uses something that is private there"),
    (&[368, 369, 600, 604, 605, 606, 608, 614], "applies an operator to the wrong type"),
    (&[373, 515, 521, 597, 716], "makes a borrow outlive its value"),
    (&[381], "uses a variable before it has a value"),
    (&[382], "moves a value that is used later"),
    (&[384, 594, 596], "loses a `mut`"),
    (&[401, 434], "uses a name of the outer item in an inner one"),
    (&[405, 412, 422, 425, 531], "leaves a name that is not in scope"),
    (&[411, 424], OUTSIDE_IMPL),
    (&[404, 423, 573, 574, 618], "leaves a name that now means another kind of thing"),
    (&[432, 433], "leaves a path that does not resolve"),
    (&[499, 502, 503, 505, 506], "makes two borrows conflict"),
    (&[507, 508, 509], "moves a value out of a borrow"),
    (&[599], "leaves a call of a method that the type lacks"),
    (&[609, 610, 615], "leaves a use of a field that the type lacks"),
    (&[658], "uses what is not stable"),
    (&[728], "leaves an `.await` outside `async`"),
];

/// What an edit did wrong, if rustc says `error` of its result.
pub(super) fn fault(error: &CompileError) -> String {
    let number = error.code.as_deref().and_then(|it| it.strip_prefix('E')?.parse::<u16>().ok());
    match FAULTS.iter().find(|(numbers, _)| number.is_some_and(|it| numbers.contains(&it))) {
        _ if error.message.starts_with("cannot find") && error.message.contains("`Self`") => {
            OUTSIDE_IMPL.to_owned()
        }
        Some((_, fault)) => (*fault).to_owned(),
        None if number.is_none() && error.message.starts_with("expected") => {
            "writes code that does not parse".to_owned()
        }
        None => format!("writes code that rustc rejects ({})", error.message),
    }
}

/// Whether few wrong edits lead to `error`.
pub(super) fn is_specific(error: &CompileError) -> bool {
    /// Wrong arity, unmet bounds, failed inference, mismatched types, and names that do not resolve.
    const VAGUE: [&str; 13] = [
        "E0061", "E0277", "E0282", "E0283", "E0284", "E0308", "E0405", "E0412", "E0422", "E0425",
        "E0432", "E0433", "E0599",
    ];
    fault(error) == OUTSIDE_IMPL || error.code.as_deref().is_none_or(|it| !VAGUE.contains(&it))
}

/// What `node` is, with its article.
pub(crate) fn kind(node: &Node) -> &'static str {
    match &node.syntax {
        Syntax::Item(Item::Fn(_)) => "a function",
        Syntax::ImplItem(ImplItem::Fn(_)) | Syntax::TraitItem(TraitItem::Fn(_)) => "a method",
        Syntax::Item(Item::Const(_) | Item::Static(_)) => "a constant",
        Syntax::Item(Item::Enum(_)) => "an enum",
        Syntax::Item(Item::Impl(_)) => "an impl",
        Syntax::Item(Item::Macro(_)) => "a macro",
        Syntax::Item(Item::Mod(_)) => "a module",
        Syntax::Item(Item::Struct(_)) => "a struct",
        Syntax::Item(Item::Trait(_)) => "a trait",
        Syntax::Item(Item::Use(_)) | Syntax::Use(_) => "an import",
        Syntax::Item(_) | Syntax::ImplItem(_) | Syntax::TraitItem(_) => "an item",
        Syntax::Signature(_) => "a signature",
        Syntax::GenericParam(_) => "a generic parameter",
        Syntax::Typed(_) => "a parameter",
        Syntax::Field(_) => "a field",
        Syntax::Variant(_) => "a variant",
        Syntax::Block | Syntax::Expression(Expr::Block(_)) => "a block",
        Syntax::Statement(Stmt::Local(_)) => "a `let`",
        Syntax::Statement(Stmt::Macro(_)) | Syntax::Expression(Expr::Macro(_)) => "a macro call",
        Syntax::Statement(_) => "a statement",
        Syntax::Arm(_) => "a match arm",
        Syntax::Pattern(_) => "a pattern",
        Syntax::Type(_) => "a type",
        Syntax::Expression(it) => match it {
            Expr::Array(_) | Expr::Repeat(_) => "an array",
            Expr::Assign(_) => "an assignment",
            Expr::Binary(_) => "a binary operation",
            Expr::Break(_) | Expr::Continue(_) | Expr::Return(_) => "a jump",
            Expr::Call(_) => "a call",
            Expr::Cast(_) => "a cast",
            Expr::Closure(_) => "a closure",
            Expr::Field(_) => "a field access",
            Expr::ForLoop(_) | Expr::Loop(_) | Expr::While(_) => "a loop",
            Expr::If(_) | Expr::Let(_) => "an `if`",
            Expr::Index(_) => "indexing",
            Expr::Lit(_) => "a literal",
            Expr::Match(_) => "a `match`",
            Expr::MethodCall(_) => "a method call",
            Expr::Path(_) => "a name",
            Expr::Range(_) => "a range",
            Expr::Reference(_) => "a borrow",
            Expr::Struct(_) => "a struct literal",
            Expr::Try(_) => "a `?`",
            Expr::Tuple(_) => "a tuple",
            Expr::Unary(_) => "a unary operation",
            _ => "an expression",
        },
    }
}
