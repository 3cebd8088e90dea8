//! Tests a derive macro on all small structs and enums. Their syntax is a type.
//!
//! The macro is a `#[derive(Debug)]` of our own, so std's says what it should print. [`Rustc`] links
//! no other crate, so each program holds the macro's expansion in place of its attribute.

use arbitrary::Unstructured;
use astgen::{
    Compiler, Enumerate, Gen, Program, Rustc,
    fixture::render_program,
    from_unstructured,
    rust::{
        Source,
        proc_macro2::TokenStream,
        quote::{format_ident, quote},
        syn::{self, Data, DeriveInput, Fields, ItemImpl, ext::IdentExt, parse_quote},
    },
    strategy,
};
use proptest::{prop_assert, proptest};

#[derive(Debug, Enumerate)]
struct Shape {
    is_enum: bool,
    names: Names,
    generics: Generics,
    fields: Vec<Type>,
}

#[derive(Debug, Enumerate)]
enum Names {
    Plain,
    Keyword,
    Positions,
}

#[derive(Debug, Enumerate)]
enum Generics {
    None,
    Parameter,
    Defaulted,
    WhereClause,
}

#[derive(Debug, Enumerate)]
enum Type {
    Byte,
    Text,
    Optional(Box<Type>),
}

impl Type {
    fn with_value(&self) -> (TokenStream, TokenStream) {
        match self {
            Type::Byte => (quote!(u8), quote!(7)),
            Type::Text => (quote!(&'static str), quote!("text")),
            Type::Optional(inner) => {
                let (ty, value) = inner.with_value();
                (quote!(Option<#ty>), quote!(Some(#value)))
            }
        }
    }
}

impl Shape {
    /// The definition of `Subject`, and a value of it.
    fn with_value(&self) -> (DeriveInput, TokenStream) {
        let (parameters, clause) = match self.generics {
            Generics::None => (None, None),
            Generics::Parameter => (Some(quote!(<T>)), None),
            Generics::Defaulted => (Some(quote!(<T = u8>)), None),
            Generics::WhereClause => (Some(quote!(<T>)), Some(quote!(where T: Copy))),
        };
        let generic_field = parameters.is_some().then(|| (quote!(T), quote!(true)));
        let (types, values): (Vec<_>, Vec<_>) =
            self.fields.iter().map(Type::with_value).chain(generic_field).unzip();
        let name = |at| match self.names {
            Names::Keyword if at == 0 => format_ident!("r#type"),
            _ => format_ident!("field{at}"),
        };
        let names: Vec<_> = (0..types.len()).map(name).collect();
        let (fields, values) = match self.names {
            Names::Positions => (quote!((#(#types),*)), quote!((#(#values),*))),
            _ => (quote!({ #(#names: #types),* }), quote!({ #(#names: #values),* })),
        };
        let item = match (self.is_enum, &self.names) {
            (true, _) => parse_quote!(enum Subject #parameters #clause { Other, Variant #fields }),
            (false, Names::Positions) => parse_quote!(struct Subject #parameters #fields #clause;),
            (false, _) => parse_quote!(struct Subject #parameters #clause #fields),
        };
        let variant = self.is_enum.then(|| quote!(::Variant));
        (item, quote!(Subject #variant #values))
    }

    /// Prints a value twice: through std's macro, and through ours.
    fn program(&self, bug: Option<Bug>) -> Program {
        let (item, value) = self.with_value();
        let expansion = derive_debug(&item, bug);
        let file = parse_quote! {
            fn main() {
                { #[derive(Debug)] #item println!("{:?}", #value); }
                { #item #expansion println!("{:?}", #value); }
            }
        };
        Source::new(file).program()
    }
}

/// A mistake that the macro can be told to make.
#[derive(Clone, Copy, PartialEq)]
enum Bug {
    DropsWhereClause,
    PrintsRawNames,
}

/// The body of the macro.
fn derive_debug(item: &DeriveInput, bug: Option<Bug>) -> TokenStream {
    let printed = |name: &syn::Ident| match bug {
        Some(Bug::PrintsRawNames) => name.to_string(),
        _ => name.unraw().to_string(),
    };
    let arm = |path: TokenStream, name: &syn::Ident, fields: &Fields| {
        let (name, members) = (printed(name), fields.members());
        let bindings: Vec<_> = (0..fields.len()).map(|at| format_ident!("value{at}")).collect();
        let labels = fields.iter().flat_map(|it| &it.ident).map(printed);
        let builder = match fields {
            Fields::Named(_) => quote!(debug_struct(#name) #(.field(#labels, #bindings))*),
            _ => quote!(debug_tuple(#name) #(.field(#bindings))*),
        };
        quote!(#path { #(#members: #bindings),* } => f.#builder.finish())
    };
    let arms = match &item.data {
        Data::Struct(data) => vec![arm(quote!(Self), &item.ident, &data.fields)],
        Data::Enum(data) => (data.variants.iter())
            .map(|syn::Variant { ident, fields, .. }| arm(quote!(Self::#ident), ident, fields))
            .collect(),
        Data::Union(_) => return quote!(compile_error!("a union cannot be printed");),
    };
    let mut generics = item.generics.clone();
    generics.type_params_mut().for_each(|it| it.bounds.push(parse_quote!(std::fmt::Debug)));
    let (name, (parameters, arguments, clause)) = (&item.ident, generics.split_for_impl());
    let clause = clause.filter(|_| bug != Some(Bug::DropsWhereClause));
    quote! {
        impl #parameters std::fmt::Debug for #name #arguments #clause {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                match self { #(#arms),* }
            }
        }
    }
}

/// Builds and runs all small programs as one batch, and describes the smallest that fails.
fn smallest_failure(bug: Option<Bug>) -> Option<String> {
    let all = Shape::up_to_size(2).map(|shape| shape.program(bug));
    let (programs, choices): (Vec<_>, Vec<_>) = all.iter_with_choices().unwrap().unzip();
    assert_eq!(programs.len(), 216);
    let executions = Rustc::find().unwrap().execute(&Vec::from_iter(&programs)).unwrap();
    executions.into_iter().enumerate().find_map(|(at, execution)| {
        let complaint = match execution {
            Err(error) => error.message,
            Ok(run) => match run.output.lines().collect::<Vec<_>>()[..] {
                [expected, ours] if expected == ours => return None,
                _ => run.output,
            },
        };
        Some(format!("{}\n{complaint}\n{}", choices[at].id(), render_program(&programs[at], None)))
    })
}

#[test]
fn a_sound_macro_compiles_and_prints_as_std_does() {
    assert_eq!(smallest_failure(None), None);
}

#[test]
fn one_that_drops_the_where_clause_does_not_compile() {
    let failure = smallest_failure(Some(Bug::DropsWhereClause)).unwrap();
    let expected = "value.generics=WhereClause\nthe trait bound `T: Copy` is not satisfied\n";
    assert!(failure.starts_with(expected), "{failure}");
}

#[test]
fn one_that_prints_raw_names_behaves_differently() {
    let failure = smallest_failure(Some(Bug::PrintsRawNames)).unwrap();
    assert!(failure.contains("Subject { type: true }\nSubject { r#type: true }\n"), "{failure}");
}

/// A property of the expansion alone needs no compiler, so it can be tried on many more shapes.
fn keeps_the_where_clause(shape: &Shape, bug: Option<Bug>) -> bool {
    let (item, _) = shape.with_value();
    let expansion: ItemImpl = syn::parse2(derive_debug(&item, bug)).unwrap();
    expansion.generics.where_clause == item.generics.where_clause
}

#[test]
#[should_panic = "choices: value.generics=WhereClause\n"]
fn check_stops_at_the_smallest_failure() {
    let bug = Some(Bug::DropsWhereClause);
    Shape::up_to_size(4).check(|shape| assert!(keeps_the_where_clause(&shape, bug)));
}

proptest! {
    #[test]
    fn proptest_draws_shapes_that_are_too_many_to_list(shape in strategy(Shape::up_to_size(30))) {
        prop_assert!(keeps_the_where_clause(&shape, None));
    }
}

#[test]
fn a_fuzzers_bytes_choose_a_shape() {
    let shapes = Shape::up_to_size(30);
    let is_caught = |byte: u8| {
        let shape = from_unstructured(&shapes, &mut Unstructured::new(&[byte; 16])).unwrap();
        !keeps_the_where_clause(&shape, Some(Bug::DropsWhereClause))
    };
    assert!(!is_caught(0) && (0..=u8::MAX).any(is_caught));
}
