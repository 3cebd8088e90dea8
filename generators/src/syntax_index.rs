//! The expressions, statements and functions of a file with their places, those in macros'
//! arguments included.

use std::ops::Range;

use astgen_core::{Case, Program};
use astgen_rust::syntax::{edit_macro_arguments, flatten};
use quote::ToTokens;
use syn::{
    Arm, Block, Expr, ImplItemFn, ItemConst, ItemFn, ItemImpl, ItemStatic, Local, Macro, Signature,
    Stmt, TraitItemFn,
    spanned::Spanned,
    visit_mut::{self, VisitMut},
};

/// The nodes of one file or expression, by kind. In each list a node comes before those inside it.
#[derive(Default)]
pub(crate) struct SyntaxIndex {
    pub(crate) expressions: Vec<Expr>,
    pub(crate) locals: Vec<Local>,
    pub(crate) arms: Vec<Arm>,
    pub(crate) blocks: Vec<Range<usize>>,
    pub(crate) statements: Vec<Range<usize>>,
    pub(crate) macros: Vec<Macro>,
    pub(crate) functions: Vec<Function>,
    /// The name and the value of each variable, constant and static.
    pub(crate) definitions: Vec<(String, Expr)>,
    /// The body of each `Drop::drop`.
    pub(crate) destructors: Vec<Range<usize>>,
}

pub(crate) struct Function {
    pub(crate) range: Range<usize>,
    pub(crate) signature: Signature,
    pub(crate) body: Option<Block>,
}

impl SyntaxIndex {
    /// Empty if `text` does not parse.
    pub(crate) fn of_file(text: &str) -> SyntaxIndex {
        let mut nodes = SyntaxIndex::default();
        syn::parse_file(text).iter_mut().for_each(|file| nodes.visit_file_mut(file));
        nodes
    }

    /// Indexes the file of `program` that has the same path as the file of `case`'s target.
    pub(crate) fn of_target_file(case: &Case, program: &Program) -> SyntaxIndex {
        SyntaxIndex::of_file(program.file(&case.request.target.file).unwrap_or_default())
    }

    /// Indexes the target's file as it is before the refactoring.
    pub(crate) fn of_input(case: &Case) -> SyntaxIndex {
        SyntaxIndex::of_target_file(case, &case.program)
    }

    pub(crate) fn of_expression(expression: &Expr) -> SyntaxIndex {
        let mut nodes = SyntaxIndex::default();
        nodes.visit_expr_mut(&mut expression.clone());
        nodes
    }

    /// The expressions that hold `inner`, from the innermost on.
    pub(crate) fn around(&self, inner: &Range<usize>) -> impl Iterator<Item = &Expr> {
        self.expressions.iter().rev().filter(move |it| holds(&range(it), inner))
    }

    /// The innermost function that holds `inner`.
    pub(crate) fn function_around(&self, inner: &Range<usize>) -> Option<&Function> {
        self.functions.iter().rfind(|it| holds(&it.range, inner))
    }

    /// The values of the definitions that `earlier` does not have under that name.
    pub(crate) fn new_values(&self, earlier: &SyntaxIndex) -> Vec<&Expr> {
        let count = |nodes: &SyntaxIndex, name: &String| {
            nodes.definitions.iter().filter(|(other, _)| other == name).count()
        };
        let new =
            self.definitions.iter().filter(|(name, _)| count(self, name) > count(earlier, name));
        new.map(|(_, value)| value).collect()
    }

    fn add_function(&mut self, range: Range<usize>, signature: &Signature, body: Option<&Block>) {
        self.functions.push(Function { range, signature: signature.clone(), body: body.cloned() });
    }
}

pub(crate) fn range(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

pub(crate) fn holds(outer: &Range<usize>, inner: &Range<usize>) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

/// The text of each token of `node`.
pub(crate) fn words(node: &impl ToTokens) -> Vec<String> {
    flatten(node.to_token_stream()).into_iter().map(|token| token.text).collect()
}

/// Whether the two are written alike, but for brackets, `&` and `*` around either, which an engine
/// adds or drops when it moves an expression.
pub(crate) fn is_same_value(a: &Expr, b: &Expr) -> bool {
    words(bare(a)) == words(bare(b))
}

fn bare(expression: &Expr) -> &Expr {
    match expression {
        Expr::Paren(it) => bare(&it.expr),
        Expr::Reference(it) => bare(&it.expr),
        Expr::Unary(it) if matches!(it.op, syn::UnOp::Deref(_)) => bare(&it.expr),
        _ => expression,
    }
}

impl VisitMut for SyntaxIndex {
    fn visit_expr_mut(&mut self, expression: &mut Expr) {
        self.expressions.push(expression.clone());
        visit_mut::visit_expr_mut(self, expression);
    }

    fn visit_local_mut(&mut self, local: &mut Local) {
        self.locals.push(local.clone());
        let name = words(&local.pat).concat();
        self.definitions.extend(local.init.as_ref().map(|it| (name, (*it.expr).clone())));
        visit_mut::visit_local_mut(self, local);
    }

    fn visit_item_const_mut(&mut self, item: &mut ItemConst) {
        self.definitions.push((item.ident.to_string(), (*item.expr).clone()));
        visit_mut::visit_item_const_mut(self, item);
    }

    fn visit_item_static_mut(&mut self, item: &mut ItemStatic) {
        self.definitions.push((item.ident.to_string(), (*item.expr).clone()));
        visit_mut::visit_item_static_mut(self, item);
    }

    fn visit_arm_mut(&mut self, arm: &mut Arm) {
        self.arms.push(arm.clone());
        visit_mut::visit_arm_mut(self, arm);
    }

    fn visit_block_mut(&mut self, block: &mut Block) {
        self.blocks.push(block.brace_token.span.join().byte_range());
        visit_mut::visit_block_mut(self, block);
    }

    fn visit_stmt_mut(&mut self, statement: &mut Stmt) {
        self.statements.push(range(statement));
        visit_mut::visit_stmt_mut(self, statement);
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        self.macros.push(call.clone());
        edit_macro_arguments(call, &mut |argument| self.visit_expr_mut(argument));
    }

    fn visit_item_fn_mut(&mut self, function: &mut ItemFn) {
        self.add_function(range(function), &function.sig, Some(&function.block));
        visit_mut::visit_item_fn_mut(self, function);
    }

    fn visit_impl_item_fn_mut(&mut self, function: &mut ImplItemFn) {
        self.add_function(range(function), &function.sig, Some(&function.block));
        visit_mut::visit_impl_item_fn_mut(self, function);
    }

    fn visit_trait_item_fn_mut(&mut self, function: &mut TraitItemFn) {
        self.add_function(range(function), &function.sig, function.default.as_ref());
        visit_mut::visit_trait_item_fn_mut(self, function);
    }

    fn visit_item_impl_mut(&mut self, block: &mut ItemImpl) {
        let implemented = block.trait_.as_ref().and_then(|(path, _)| path.segments.last());
        if implemented.is_some_and(|it| it.ident == "Drop") {
            self.destructors.extend(block.items.iter().filter_map(|item| match item {
                syn::ImplItem::Fn(function) => Some(range(&function.block)),
                _ => None,
            }));
        }
        visit_mut::visit_item_impl_mut(self, block);
    }
}
