//! Finds code that the borrow checker accepts only because it tells fields apart.
//!
//! ```text
//! let f = &mut s.f;  s.g += 1;  *f = 0;
//! ```
//!
//! A borrow is taken to last, in the order of the text, until the last use of anything that may
//! hold it. That errs towards refusing.

use std::collections::HashMap;

use itertools::Itertools;
use ra_ap_hir::{DropGlue, GenericDef, Local, ModuleDef, PathResolution, Type};
use ra_ap_ide::{TextRange, TextSize};
use ra_ap_syntax::{AstNode, SyntaxKind, SyntaxNode, SyntaxNodePtr, ast, ast::BinaryOp};

use super::{
    Refusal,
    place::{self, Mode, Use},
};
use crate::{reference::mention::unraw, workspace::Sema};

pub(super) fn check(
    sema: &Sema<'_>,
    nodes: &[SyntaxNode],
    accesses: &[ast::FieldExpr],
) -> Result<(), Refusal> {
    let paths = nodes.iter().cloned().filter_map(ast::PathExpr::cast);
    let name = |it: &ast::PathExpr| Some(unraw(it.path()?.segment()?.name_ref()?.text()).into());
    let paths = paths.filter_map(|it| Some((name(&it)?, it.into()))).into_group_map();
    let templates = nodes.iter().cloned().filter_map(ast::FormatArgsExpr::cast).collect();
    let borrows = Borrows { sema, accesses, paths, templates };

    let mut roots = Vec::new();
    for access in accesses {
        let root = place::bases(&access.clone().into()).last();
        match root.as_ref().and_then(|root| place::local(sema, root)) {
            Some(variable) => roots.push(variable),
            None => borrows.check_temporary(access)?,
        }
    }
    roots.into_iter().unique().try_for_each(|variable| borrows.check_variable(variable))
}

/// Whether a value of type `ty` can keep something borrowed.
pub(super) fn may_borrow<'db>(sema: &Sema<'db>, ty: &Type<'db>) -> bool {
    let mut found = false;
    ty.walk(sema.db, |part| {
        let has_lifetime = part
            .as_adt()
            .is_some_and(|adt| !GenericDef::from(adt).lifetime_params(sema.db).is_empty());
        let is_opaque =
            part.is_closure() || part.as_coroutine().is_some() || part.as_dyn_trait().is_some();
        found |= part.is_reference()
            || has_lifetime
            || is_opaque
            || part.as_impl_traits(sema.db).is_some();
    });
    found || ty.contains_unknown()
}

struct Borrows<'a, 'db> {
    sema: &'a Sema<'db>,
    accesses: &'a [ast::FieldExpr],
    /// By their last names. They are resolved late, since that infers the whole function around one.
    paths: HashMap<String, Vec<ast::Expr>>,
    templates: Vec<ast::FormatArgsExpr>,
}

/// A use of a part of a variable, or a closure's capture of that part.
#[derive(Clone)]
struct PartUse {
    mode: Mode,
    text: String,
    /// The names of the fields that lead to the part.
    path: Vec<String>,
    /// How many of them come before the accessor, if there will be one.
    widened: Option<usize>,
    partial: bool,
    start: TextSize,
    /// The code that runs while the part is borrowed.
    held: TextRange,
    /// The call or the indexing during which a mutable borrow is only reserved. An accessor's is
    /// active at once.
    reserved: Option<TextRange>,
    /// Whether the borrow checker lets the arguments read what is reserved.
    two_phase: bool,
}

impl PartUse {
    fn borrowed_path(&self) -> &[String] {
        &self.path[..self.widened.unwrap_or(self.path.len())]
    }

    fn conflicts_with(&self, later: &PartUse) -> bool {
        let overlap = |a: &[String], b: &[String]| a.iter().zip(b).all(|(a, b)| a == b);
        if (self.widened.is_none() && later.widened.is_none())
            || !overlap(self.borrowed_path(), later.borrowed_path())
        {
            return false;
        }
        // The input compiles, so if the two uses seem to conflict even without an accessor, our
        // estimate of the borrow is too long and there is no real conflict.
        let were_apart = !overlap(&self.path, &later.path) || self.partial || later.partial;
        if self.mode == Mode::Move {
            return were_apart && later.widened.is_some() && self.start < later.start;
        }
        let reserved = self.reserved.filter(|call| call.contains(later.start));
        let only_reads = later.mode <= Mode::Borrow
            && reserved.is_some_and(|call| later.held.end() < call.end());
        if self.two_phase && self.widened.is_none() && only_reads {
            return false;
        }
        let exclusive = self.mode >= Mode::Write || later.mode >= Mode::Write;
        exclusive
            && self.held.contains(later.start)
            && (were_apart || (self.widened.is_some() && reserved.is_some()))
    }
}

impl<'db> Borrows<'_, 'db> {
    fn mentions(&self, variable: Local<'db>) -> impl Iterator<Item = &ast::Expr> {
        let alike = self.paths.get(variable.name(self.sema.db).as_str()).into_iter().flatten();
        alike.filter(move |it| place::local(self.sema, it) == Some(variable))
    }

    fn check_variable(&self, variable: Local<'db>) -> Result<(), Refusal> {
        let mut part_uses = Vec::new();
        for mention in self.mentions(variable) {
            let part_use = self.part_use(&Use::of(self.sema, mention.clone()));
            part_uses.extend(self.capture(variable, mention, &part_use)?);
            part_uses.push(part_use);
        }
        let mut pairs = part_uses.iter().cartesian_product(&part_uses);
        match pairs.find(|(first, later)| first.conflicts_with(later)) {
            Some((first, later)) => Err(format!(
                "`{}` is used while `{}` is borrowed or moved, and an accessor borrows the whole struct",
                later.text, first.text
            )),
            None => Ok(()),
        }
    }

    /// `let r = &make().f;` keeps the temporary alive, and `let r = make().f();` does not.
    fn check_temporary(&self, access: &ast::FieldExpr) -> Result<(), Refusal> {
        let whole = ast::Expr::from(access.clone());
        let used = Use::of(self.sema, whole.clone());
        let lives_elsewhere = place::bases(&whole).skip(1).any(|base| {
            let path = ast::PathExpr::cast(base.syntax().clone())
                .and_then(|it| self.sema.resolve_path(&it.path()?));
            matches!(path, Some(PathResolution::Def(ModuleDef::Static(_))))
                || place::type_of(self.sema, &base).is_some_and(|ty| ty.is_reference())
        });
        let is_statement = |node: &SyntaxNode| {
            ast::Stmt::can_cast(node.kind()) || node.kind() == SyntaxKind::STMT_LIST
        };
        let statement = self.sema.ancestors_with_macros(access.syntax().clone()).find(is_statement);
        if !lives_elsewhere
            && statement.is_some_and(|it| self.part_use(&used).held.end() > self.range(&it).end())
        {
            return Err(format!(
                "the borrow of `{access}` keeps a temporary alive, and an accessor's would not"
            ));
        }
        Ok(())
    }

    fn part_use(&self, used: &Use) -> PartUse {
        let widened = used.fields.iter().position(|field| self.accesses.contains(field));
        let place = self.range(used.place.syntax());
        let from = widened.map_or(place, |at| self.range(used.fields[at].syntax())).end();
        let held = match used.mode {
            Mode::Borrow | Mode::Mutate => self.held(&used.place, from),
            _ => TextRange::new(from, place.end().max(from)),
        };
        let call = used.place.syntax().parent().filter(|it| {
            used.mode == Mode::Mutate
                && matches!(
                    it.kind(),
                    SyntaxKind::METHOD_CALL_EXPR | SyntaxKind::BIN_EXPR | SyntaxKind::ARG_LIST
                )
        });
        let names = used.fields.iter().filter_map(|field| field.name_ref());
        PartUse {
            mode: used.mode,
            text: used.place.to_string(),
            path: names.map(|name| unraw(&name.to_string()).to_owned()).collect(),
            widened,
            partial: used.partial,
            start: place.start(),
            held,
            two_phase: call.is_some() && place::plain_root(self.sema, &used.place).is_some(),
            reserved: Some(call.map_or(place, |call| self.range(&call))),
        }
    }

    /// The code during which the borrow that `expression` makes at `from` may be held.
    fn held(&self, expression: &ast::Expr, from: TextSize) -> TextRange {
        let mut holders = Vec::new();
        let held = TextRange::new(from, self.last_use(expression, &mut holders).max(from));
        // A variable from outside a loop that holds the borrow keeps it into the next iteration.
        let outlives = |round: &TextRange| {
            holders.iter().any(|it| !round.contains_range(self.range(&self.declaration(*it))))
        };
        self.loops(expression).filter(outlives).fold(held, TextRange::cover)
    }

    fn loops(&self, inner: &ast::Expr) -> impl Iterator<Item = TextRange> {
        let ancestors = self.sema.ancestors_with_macros(inner.syntax().clone());
        let loops = ancestors.filter(|it| {
            matches!(
                it.kind(),
                SyntaxKind::FOR_EXPR | SyntaxKind::WHILE_EXPR | SyntaxKind::LOOP_EXPR
            )
        });
        loops.map(|it| self.range(&it))
    }

    /// What the outermost closure between `variable` and its `mention` holds on to.
    fn capture(
        &self,
        variable: Local<'db>,
        mention: &ast::Expr,
        part_use: &PartUse,
    ) -> Result<Option<PartUse>, Refusal> {
        let declared = self.range(&self.declaration(variable));
        let closures = self
            .sema
            .ancestors_with_macros(mention.syntax().clone())
            .filter_map(ast::Expr::cast)
            .filter(|it| {
                matches!(it, ast::Expr::ClosureExpr(_)) || has_token(it, SyntaxKind::ASYNC_KW)
            })
            .filter(|it| !self.range(it.syntax()).contains_range(declared))
            .collect_vec();
        let Some(closure) = closures.last() else { return Ok(None) };
        let moves = closures.iter().any(|it| has_token(it, SyntaxKind::MOVE_KW));
        if moves && part_use.widened.is_some() && !variable.ty(self.sema.db).is_reference() {
            return Err(format!(
                "a `move` closure captures `{}` alone, and would take the whole struct",
                part_use.text
            ));
        }
        let mode = match part_use.mode {
            _ if moves && !variable.ty(self.sema.db).is_reference() => Mode::Move,
            Mode::Read => Mode::Borrow,
            Mode::Write => Mode::Mutate,
            mode => mode,
        };
        let range = self.range(closure.syntax());
        let held = self.held(closure, range.end());
        Ok(Some(PartUse {
            mode,
            start: range.start(),
            held,
            two_phase: false,
            reserved: None,
            ..part_use.clone()
        }))
    }

    /// How far a borrow that `expression` makes or holds may reach.
    fn last_use(&self, expression: &ast::Expr, followed: &mut Vec<Local<'db>>) -> TextSize {
        let mut end = self.range(expression.syntax()).end();
        let mut inner = expression.clone();
        for node in self.sema.ancestors_with_macros(expression.syntax().clone()).skip(1) {
            let patterns = place::patterns(self.sema, &inner);
            let bindings = patterns
                .iter()
                .flat_map(|it| it.syntax().descendants())
                .filter_map(ast::IdentPat::cast);
            let holders =
                bindings.filter_map(|it| self.sema.to_def(&it)).chain(self.receivers_in(&node));
            for holder in holders.collect_vec() {
                end = end.max(self.last_use_of(holder, expression, followed));
            }
            if node.kind() == SyntaxKind::FN || node.kind() == SyntaxKind::RETURN_EXPR {
                return TextSize::new(u32::MAX);
            }
            if !patterns.is_empty() || ast::Stmt::can_cast(node.kind()) {
                return end;
            }
            let Some(outer) = ast::Expr::cast(node) else { continue };
            let is_condition = matches!(outer, ast::Expr::IfExpr(_) | ast::Expr::WhileExpr(_));
            if !is_condition {
                end = end.max(self.range(outer.syntax()).end());
            }
            let is_place = place::bases(&outer).nth(1).is_some();
            if !is_place
                && place::type_of(self.sema, &outer).is_some_and(|ty| !may_borrow(self.sema, &ty))
            {
                return end;
            }
            inner = outer;
        }
        end
    }

    /// The variables that an assignment or a call can store a borrow in.
    fn receivers_in(&self, node: &SyntaxNode) -> Vec<Local<'db>> {
        let assigned = ast::BinExpr::cast(node.clone())
            .filter(|it| matches!(it.op_kind(), Some(BinaryOp::Assignment { .. })));
        let targets = match node.kind() {
            SyntaxKind::METHOD_CALL_EXPR | SyntaxKind::ARG_LIST => {
                node.children().filter_map(ast::Expr::cast).collect()
            }
            _ => assigned.and_then(|it| it.lhs()).into_iter().collect_vec(),
        };
        let variables = targets.into_iter().filter_map(|target| {
            let place = ast::RefExpr::cast(target.syntax().clone())
                .and_then(|it| it.expr())
                .unwrap_or(target);
            let stores = Use::of(self.sema, place.clone()).mode >= Mode::Write
                && may_borrow(self.sema, &place::type_of(self.sema, &place)?);
            place::local(self.sema, &place::bases(&place).last()?).filter(|_| stores)
        });
        variables.collect()
    }

    fn last_use_of(
        &self,
        holder: Local<'db>,
        borrow: &ast::Expr,
        followed: &mut Vec<Local<'db>>,
    ) -> TextSize {
        let ty = holder.ty(self.sema.db);
        let is_lender = place::bases(borrow).last().and_then(|root| place::local(self.sema, &root))
            == Some(holder);
        if is_lender || followed.contains(&holder) || !may_borrow(self.sema, &ty) {
            return TextSize::new(0);
        }
        followed.push(holder);

        let scope = self.scope(holder);
        let capture = format!("{{{}", holder.name(self.sema.db).as_str());
        let printed = self.templates.iter().filter(|call| {
            scope.contains_range(self.range(call.syntax()))
                && call.template().is_some_and(|it| it.to_string().contains(&capture))
        });
        let mentions = self.mentions(holder).cloned().chain(printed.cloned().map(ast::Expr::from));
        let has_destructor = !ty.is_closure() && ty.drop_glue(self.sema.db) != DropGlue::None;
        let mut end = if has_destructor { scope.end() } else { TextSize::new(0) };
        for mention in mentions {
            // A loop that starts after the borrow comes round to the mention again.
            let loops =
                self.loops(&mention).filter(|it| it.start() > self.range(borrow.syntax()).start());
            end = loops
                .map(TextRange::end)
                .fold(end, Ord::max)
                .max(self.last_use(&mention, followed));
        }
        end
    }

    fn scope(&self, variable: Local<'db>) -> TextRange {
        use SyntaxKind::{CLOSURE_EXPR, FN, FOR_EXPR, IF_EXPR, MATCH_ARM, STMT_LIST, WHILE_EXPR};
        let mut ancestors = self.sema.ancestors_with_macros(self.declaration(variable));
        let scope = ancestors.find(|it| {
            matches!(
                it.kind(),
                CLOSURE_EXPR | FN | FOR_EXPR | IF_EXPR | MATCH_ARM | STMT_LIST | WHILE_EXPR
            )
        });
        scope.map(|it| self.range(&it)).unwrap_or_default()
    }

    fn declaration(&self, variable: Local<'db>) -> SyntaxNode {
        let source = variable.primary_source(self.sema.db);
        // Going through `sema` registers the tree, which it needs before it maps a node of it.
        self.sema.to_node_syntax(source.source.as_ref().map(|it| SyntaxNodePtr::new(it.syntax())))
    }

    fn range(&self, node: &SyntaxNode) -> TextRange {
        self.sema.original_range(node).range
    }
}

fn has_token(expression: &ast::Expr, kind: SyntaxKind) -> bool {
    expression.syntax().children_with_tokens().any(|it| it.kind() == kind)
}
