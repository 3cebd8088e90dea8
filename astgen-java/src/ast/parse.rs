//! Builds a tree from the tokens of a quotation, by recursive descent with backtracking.

use super::precedence::{self, ASSIGNMENT, CONDITIONAL, RELATIONAL};
use super::{
    Arm, Block, Class, Constant, Declarator, Expr, Fragment, Import, Member, Method, Modifier,
    Name, Parameter, Pattern, Statement, Type, Unit, Variables, Word,
};

/// The tokens around the filling of an expression's hole.
pub(super) const EXPRESSION_START: Word = "⟦";
pub(super) const EXPRESSION_END: Word = "⟧";

const MODIFIERS: [Word; 12] = [
    "public",
    "protected",
    "private",
    "abstract",
    "static",
    "final",
    "sealed",
    "default",
    "synchronized",
    "volatile",
    "transient",
    "native",
];
const PRIMITIVES: [Word; 8] =
    ["int", "long", "short", "byte", "char", "float", "double", "boolean"];

/// The tree, or the index of the furthest token that was reached.
pub(super) fn fragment(package: Word, tokens: &[Word]) -> Result<Fragment, usize> {
    let mut parser = Parser { tokens, at: 0, furthest: 0 };
    parser.fragment(package).ok_or(parser.furthest)
}

struct Parser<'a> {
    tokens: &'a [Word],
    at: usize,
    furthest: usize,
}

impl Parser<'_> {
    fn ahead(&self, by: usize) -> Word {
        self.tokens.get(self.at + by).copied().unwrap_or("")
    }

    fn take(&mut self) -> Option<Word> {
        let token = *self.tokens.get(self.at)?;
        self.at += 1;
        self.furthest = self.furthest.max(self.at);
        Some(token)
    }

    fn one_of(&mut self, words: &[Word]) -> Option<Word> {
        if words.contains(&self.ahead(0)) { self.take() } else { None }
    }

    fn expect(&mut self, word: Word) -> Option<Word> {
        self.one_of(&[word])
    }

    fn eat(&mut self, word: Word) -> bool {
        self.expect(word).is_some()
    }

    fn attempt<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.at;
        let found = rule(self);
        if found.is_none() {
            self.at = start;
        }
        found
    }

    fn many<T>(&mut self, rule: impl Fn(&mut Self) -> Option<T>) -> Vec<T> {
        std::iter::from_fn(|| self.attempt(&rule)).collect()
    }

    fn after<T>(&mut self, word: Word, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.attempt(|parser| parser.expect(word).and_then(|_| rule(parser)))
    }

    fn between<T>(
        &mut self,
        open: Word,
        close: Word,
        rule: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        self.after(open, |parser| rule(parser).filter(|_| parser.eat(close)))
    }

    /// Commas may be left over, so that a hole in a list can be empty.
    fn commas<T>(&mut self, rule: impl Fn(&mut Self) -> Option<T>) -> Vec<T> {
        let mut items = Vec::new();
        loop {
            items.extend(self.attempt(&rule));
            if !self.eat(",") {
                return items;
            }
        }
    }

    fn list<T>(
        &mut self,
        open: Word,
        close: Word,
        rule: impl Fn(&mut Self) -> Option<T>,
    ) -> Option<Vec<T>> {
        self.between(open, close, |parser| Some(parser.commas(rule)))
    }

    fn fragment(&mut self, package: Word) -> Option<Fragment> {
        let mut fragment = Fragment::default();
        let mut unit = Unit::new(package);
        while self.at < self.tokens.len() {
            if let Some(package) = self.between("package", ";", Self::take) {
                fragment.units.push(std::mem::replace(&mut unit, Unit::new(package)));
            } else if let Some(import) = self.between("import", ";", Self::import) {
                unit.imports.push(import);
            } else {
                match self.statement()? {
                    Statement::Class(class) => unit.types.push(class),
                    statement => fragment.main.push(statement),
                }
            }
        }
        fragment.units.push(unit);
        Some(fragment)
    }

    fn import(&mut self) -> Option<Import> {
        let is_static = self.eat("static");
        let mut path = vec![self.take()?];
        path.extend(self.many(|parser| parser.after(".", Self::take)));
        Some(Import { is_static, path })
    }

    fn name(&mut self) -> Option<Name> {
        self.attempt(|parser| {
            let marked = parser.eat("§");
            let is_name =
                |text: &Word| text.starts_with(char::is_alphabetic) && *text != "instanceof";
            parser.take().filter(is_name).map(|text| Name { text, marked })
        })
    }

    fn modifiers(&mut self) -> Vec<Modifier> {
        self.many(|parser| match parser.take()? {
            "@" if parser.ahead(0) != "interface" => {
                Some(Modifier::Annotation(parser.ty()?, parser.arguments()))
            }
            word if word.starts_with("/*") => Some(Modifier::Comment(word)),
            word => MODIFIERS.contains(&word).then_some(Modifier::Keyword(word)),
        })
    }

    fn ty(&mut self) -> Option<Type> {
        let segment = |parser: &mut Self| {
            Some((parser.name().filter(|name| name.text != "new")?, parser.type_arguments()))
        };
        let mut path = vec![segment(self)?];
        path.extend(self.many(|parser| parser.after(".", segment)));
        let mut ty = Type::Path(path);
        while let Some(suffix) =
            self.between("[", "]", |_| Some("[]")).or_else(|| self.expect("..."))
        {
            ty = Type::Array(Box::new(ty), suffix);
        }
        Some(ty)
    }

    fn joined_type(&mut self) -> Option<Type> {
        let left = match self.expect("?") {
            Some(text) => Type::Path(vec![(Name { text, marked: false }, None)]),
            None => self.ty()?,
        };
        Some(match self.one_of(&["extends", "super", "&", "|"]) {
            Some(word) => Type::Joined(Box::new(left), word, Box::new(self.joined_type()?)),
            None => left,
        })
    }

    fn type_arguments(&mut self) -> Option<Vec<Type>> {
        self.list("<", ">", Self::joined_type)
    }

    fn clause(&mut self, keyword: Word) -> Vec<Type> {
        if self.eat(keyword) { self.commas(Self::ty) } else { Vec::new() }
    }

    fn class(&mut self) -> Option<Class> {
        let modifiers = self.modifiers();
        let keyword = self
            .between("@", "interface", |_| Some("@interface"))
            .or_else(|| self.one_of(&["class", "interface", "enum", "record"]))?;
        let name = self.name()?;
        let generics = self.type_arguments().unwrap_or_default();
        let components = self.parameters();
        let [extends, implements, permits] =
            ["extends", "implements", "permits"].map(|word| self.clause(word));
        self.expect("{")?;
        let mut constants = Vec::new();
        if keyword == "enum" {
            constants = self.commas(|parser| {
                Some(Constant {
                    name: parser.name()?,
                    arguments: parser.arguments(),
                    body: parser.members(),
                })
            });
            self.eat(";");
        }
        let members = self.many(Self::member);
        self.expect("}")?;
        Some(Class {
            modifiers,
            keyword,
            name,
            generics,
            components,
            extends,
            implements,
            permits,
            constants,
            members,
        })
    }

    fn members(&mut self) -> Option<Vec<Member>> {
        self.between("{", "}", |parser| Some(parser.many(Self::member)))
    }

    fn member(&mut self) -> Option<Member> {
        self.attempt(Self::class)
            .map(Member::Class)
            .or_else(|| {
                self.attempt(|parser| {
                    Some(Member::Initializer(parser.modifiers(), parser.block()?))
                })
            })
            .or_else(|| {
                self.attempt(|parser| parser.variables().filter(|_| parser.eat(";")))
                    .map(Member::Field)
            })
            .or_else(|| self.method().map(Member::Method))
    }

    fn method(&mut self) -> Option<Method> {
        let modifiers = self.modifiers();
        let generics = self.type_arguments().unwrap_or_default();
        let (result, name) = self
            .attempt(|parser| Some((Some(parser.ty()?), parser.name()?)))
            .or_else(|| Some((None, self.name()?)))?;
        let (parameters, throws) = (self.parameters(), self.clause("throws"));
        let body = if self.eat(";") { None } else { Some(self.block()?) };
        Some(Method { modifiers, generics, result, name, parameters, throws, body })
    }

    fn parameters(&mut self) -> Option<Vec<Parameter>> {
        self.list("(", ")", Self::parameter)
    }

    fn parameter(&mut self) -> Option<Parameter> {
        let modifiers = self.modifiers();
        let (ty, declarator) = self
            .attempt(|parser| Some((Some(parser.joined_type()?), parser.declarator()?)))
            .or_else(|| Some((None, self.declarator()?)))?;
        Some(Parameter { modifiers, ty, declarator })
    }

    fn variables(&mut self) -> Option<Variables> {
        let (modifiers, ty) = (self.modifiers(), self.ty()?);
        let declarators = self.commas(Self::declarator);
        (!declarators.is_empty()).then_some(Variables { modifiers, ty, declarators })
    }

    fn declarator(&mut self) -> Option<Declarator> {
        let name = self.name()?;
        let dimensions = self.many(|parser| parser.between("[", "]", |_| Some(()))).len();
        Some(Declarator { name, dimensions, value: self.after("=", Self::expr) })
    }

    fn statements(&mut self) -> Option<Block> {
        Some(self.many(Self::statement))
    }

    fn block(&mut self) -> Option<Block> {
        self.between("{", "}", Self::statements)
    }

    fn body(&mut self) -> Option<Box<Statement>> {
        self.statement().map(Box::new)
    }

    fn condition(&mut self) -> Option<Expr> {
        self.between("(", ")", Self::expr)
    }

    fn statement(&mut self) -> Option<Statement> {
        let other = (self.block().map(Statement::Block))
            .or_else(|| self.between("«", "»", Self::statements).map(Statement::Marked))
            .or_else(|| self.attempt(Self::class).map(Statement::Class));
        if other.is_some() {
            return other;
        }
        let start = self.at;
        Some(match self.take()? {
            "case" | "default" => return None,
            "if" => Statement::If(self.condition()?, self.body()?, self.after("else", Self::body)),
            word @ ("while" | "synchronized") => {
                Statement::Headed(word, self.condition()?, self.body()?)
            }
            "do" => Statement::Do(self.body()?, self.between("while", ";", Self::condition)?),
            "for" => self.for_loop()?,
            "switch" => Statement::Switch(self.condition()?, self.arms()?),
            "try" => {
                let resource =
                    |parser: &mut Self| parser.simple_statement().inspect(|_| _ = parser.eat(";"));
                let caught = |parser: &mut Self| {
                    Some((parser.between("(", ")", Self::parameter)?, parser.block()?))
                };
                Statement::Try {
                    resources: self
                        .between("(", ")", |parser| Some(parser.many(resource)))
                        .unwrap_or_default(),
                    body: self.block()?,
                    catches: self.many(|parser| parser.after("catch", caught)),
                    last: self.after("finally", Self::block),
                }
            }
            word @ ("return" | "throw" | "break" | "continue" | "yield" | "assert") => {
                let value = self.attempt(Self::expr);
                self.expect(";")?;
                Statement::Keyword(word, value)
            }
            _ => {
                self.at = start;
                match self.attempt(|parser| parser.name().filter(|_| parser.eat(":"))) {
                    Some(label) => Statement::Labelled(label, self.body()?),
                    None => self.simple_statement().filter(|_| self.eat(";"))?,
                }
            }
        })
    }

    /// A declaration or an expression, without its semicolon.
    fn simple_statement(&mut self) -> Option<Statement> {
        self.attempt(Self::variables)
            .map(Statement::Local)
            .or_else(|| self.expr().map(Statement::Expr))
    }

    fn for_loop(&mut self) -> Option<Statement> {
        if let Some(element) = self.between("(", ":", Self::parameter) {
            let elements = self.expr().filter(|_| self.eat(")"))?;
            return Some(Statement::ForEach(element, elements, self.body()?));
        }
        let first =
            self.between("(", ";", |parser| Some(parser.attempt(Self::simple_statement)))?;
        let condition = self.attempt(Self::expr);
        let steps = self.list(";", ")", Self::expr)?;
        Some(Statement::For(first.map(Box::new), condition, steps, self.body()?))
    }

    fn arms(&mut self) -> Option<Vec<Arm>> {
        self.between("{", "}", |parser| Some(parser.many(Self::arm)))
    }

    fn arm(&mut self) -> Option<Arm> {
        let label = |parser: &mut Self| {
            let pattern = |parser: &mut Self| {
                parser.pattern().filter(|found| !matches!(found, Pattern::Type(_, None)))
            };
            parser.attempt(pattern).or_else(|| parser.binary(CONDITIONAL).map(Pattern::Constant))
        };
        self.one_of(&["case", "default"])?;
        let labels = self.commas(label);
        let guard = self.after("when", |parser| parser.binary(CONDITIONAL));
        let has_arrow = self.one_of(&["->", ":"])? == "->";
        Some(Arm { labels, guard, has_arrow, body: self.statements()? })
    }

    fn pattern(&mut self) -> Option<Pattern> {
        let ty = self.ty()?;
        Some(match self.list("(", ")", Self::pattern) {
            Some(parts) => Pattern::Record(ty, parts),
            None => Pattern::Type(ty, self.name()),
        })
    }

    fn arguments(&mut self) -> Option<Vec<Expr>> {
        self.list("(", ")", Self::expr)
    }

    fn expr(&mut self) -> Option<Expr> {
        self.attempt(Self::lambda).or_else(|| self.binary(ASSIGNMENT))
    }

    fn lambda(&mut self) -> Option<Expr> {
        let parameters = self.parameters().or_else(|| {
            let declarator = Declarator { name: self.name()?, dimensions: 0, value: None };
            Some(vec![Parameter { modifiers: Vec::new(), ty: None, declarator }])
        })?;
        self.expect("->")?;
        let body = self.block().map(Expr::Block).or_else(|| self.expr())?;
        Some(Expr::Lambda(parameters, Box::new(body)))
    }

    fn binary(&mut self, lowest: u8) -> Option<Expr> {
        let mut left = self.unary()?;
        loop {
            let (operator, tokens) = match [0, 1, 2].map(|by| self.ahead(by)) {
                [">", ">", ">"] => (">>>", 3),
                [">", ">", _] => (">>", 2),
                [word, ..] => (word, 1),
            };
            let level = match operator {
                "?" => Some(CONDITIONAL),
                "instanceof" => Some(RELATIONAL),
                _ => precedence::of_operator(operator),
            };
            let Some(level) = level.filter(|&level| level >= lowest) else { return Some(left) };
            self.at += tokens;
            let first = Box::new(left);
            left = match operator {
                "?" => {
                    let second = self.expr().filter(|_| self.eat(":"))?;
                    let third = self.attempt(Self::lambda).or_else(|| self.binary(CONDITIONAL))?;
                    Expr::Conditional(first, Box::new(second), Box::new(third))
                }
                "instanceof" => Expr::InstanceOf(first, Box::new(self.pattern()?)),
                _ if level == ASSIGNMENT => Expr::Binary(first, operator, Box::new(self.expr()?)),
                _ => Expr::Binary(first, operator, Box::new(self.binary(level + 1)?)),
            };
        }
    }

    fn unary(&mut self) -> Option<Expr> {
        match self.one_of(&["+", "-", "!", "~", "++", "--"]) {
            Some(operator) => Some(Expr::Prefix(operator, Box::new(self.unary()?))),
            None => self.attempt(Self::cast).or_else(|| self.postfix()),
        }
    }

    fn cast(&mut self) -> Option<Expr> {
        let is_primitive = PRIMITIVES.contains(&self.ahead(1));
        let ty = self.between("(", ")", Self::joined_type)?;
        if !is_primitive && ["+", "-", "++", "--"].contains(&self.ahead(0)) {
            return None;
        }
        Some(Expr::Cast(ty, Box::new(self.attempt(Self::lambda).or_else(|| self.unary())?)))
    }

    fn postfix(&mut self) -> Option<Expr> {
        let mut expr = self.primary()?;
        loop {
            expr = if let Some(arguments) = self.arguments() {
                Expr::Call(Box::new(expr), arguments)
            } else if let Some(index) = self.between("[", "]", Self::expr) {
                Expr::Index(Box::new(expr), Box::new(index))
            } else if let Some(operator) = self.one_of(&["++", "--"]) {
                Expr::Postfix(Box::new(expr), operator)
            } else if let Some(separator) = self.one_of(&[".", "::"]) {
                if separator == "." && self.eat("new") {
                    self.creation(Some(Box::new(expr)))?
                } else {
                    Expr::Select(Box::new(expr), separator, self.type_arguments(), self.name()?)
                }
            } else {
                return Some(expr);
            };
        }
    }

    fn primary(&mut self) -> Option<Expr> {
        match self.ahead(0) {
            EXPRESSION_START => self.between(EXPRESSION_START, EXPRESSION_END, Self::expr),
            "«" => Some(Expr::Marked(Box::new(self.between("«", "»", Self::expr)?))),
            "(" => Some(Expr::Brackets(Box::new(self.condition()?))),
            "{" => self.list("{", "}", Self::expr).map(Expr::Elements),
            "new" => self.after("new", |parser| parser.creation(None)),
            "switch" => {
                Some(Expr::Switch(Box::new(self.after("switch", Self::condition)?), self.arms()?))
            }
            word if word.starts_with(|first| matches!(first, '0'..='9' | '"' | '\'')) => {
                self.take().map(Expr::Literal)
            }
            _ => self.name().map(Expr::Name),
        }
    }

    fn creation(&mut self, outer: Option<Box<Expr>>) -> Option<Expr> {
        let ty = self.ty()?;
        Some(match self.arguments() {
            Some(arguments) => Expr::New { outer, ty, arguments, body: self.members() },
            None => {
                let contents = self.between("[", "]", Self::expr).or_else(|| self.primary())?;
                Expr::NewArray(ty, Box::new(contents))
            }
        })
    }
}
