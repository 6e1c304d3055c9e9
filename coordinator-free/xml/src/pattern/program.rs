//! A pattern as instructions, so that a search needs no recursion that grows with the text.

use super::syntax::{Node, Syntax, Test, Times};

#[derive(Clone, Copy)]
pub enum Op {
    One(Test),
    Start,
    End,
    BackReference(usize),
    /// Notes the position in a slot. A group has two.
    Mark(usize),
    Unmark(usize),
    /// Goes on, and there if that fails.
    Fork(usize),
    Jump(usize),
    /// A repeat of what always has the same width. The body follows, up to its `Accept`.
    Run {
        times: Times,
        width: usize,
        next: usize,
    },
    /// These three begin any other repeat, end its body, and end it.
    Enter(usize),
    Loop(usize),
    Leave(usize),
    Accept,
    Finish,
}

#[derive(Clone, Copy)]
pub struct Repeat {
    pub times: Times,
    pub body: usize,
    pub leave: usize,
    pub is_nested: bool,
}

#[derive(Default)]
pub struct Program {
    pub ops: Vec<Op>,
    pub repeats: Vec<Repeat>,
    /// The code of parts that every match contains. The library looks for each before it searches.
    pub needs: Vec<usize>,
    /// None without back-references.
    pub slots: usize,
    pub least_width: usize,
    pub is_anchored: bool,
    pub begins_with_character: bool,
}

impl Program {
    pub fn new(syntax: &Syntax, is_multi_line: bool) -> Program {
        let parts = if let Node::Sequence(parts) = &syntax.root { &parts[..] } else { &[] };
        let mut program = Program {
            slots: if syntax.has_back_references { 2 * syntax.groups + 2 } else { 0 },
            least_width: syntax.root.least_width(),
            is_anchored: matches!(parts.first(), Some(Node::Start)),
            begins_with_character: matches!(parts.first(), Some(Node::One { .. })),
            ..Program::default()
        };
        program.write(&syntax.root, false);
        program.ops.push(Op::Finish);
        // What lies at a known position is not looked for.
        let is_placed = program.is_anchored && !is_multi_line;
        program.write_needs(&parts[parts.iter().take_while(|it| is_placed && it.width().is_some()).count()..]);
        program
    }

    fn reserve(&mut self) -> usize {
        self.ops.push(Op::Accept);
        self.ops.len() - 1
    }

    fn write(&mut self, node: &Node, is_nested: bool) {
        match node {
            Node::One { test, .. } => self.ops.push(Op::One(*test)),
            Node::Start => self.ops.push(Op::Start),
            Node::End => self.ops.push(Op::End),
            Node::BackReference(group) => self.ops.push(Op::BackReference(*group)),
            Node::Sequence(parts) => parts.iter().for_each(|part| self.write(part, is_nested)),
            Node::Choice(branches) => self.write_choice(branches, is_nested),
            Node::Group(_, body) if self.slots == 0 => self.write(body, is_nested),
            Node::Group(group, body) => {
                self.ops.push(Op::Mark(2 * group));
                self.write(body, is_nested);
                self.ops.push(Op::Mark(2 * group + 1));
            }
            Node::Repeat(body, times) => match body.width() {
                Some(width) if self.slots == 0 || matches!(**body, Node::One { .. }) => {
                    self.write_run(body, *times, width)
                }
                _ => self.write_repeat(body, *times, is_nested),
            },
        }
    }

    fn write_choice(&mut self, branches: &[Node], is_nested: bool) {
        let Some((last, others)) = branches.split_last() else { return };
        let mut jumps = Vec::new();
        for branch in others {
            let fork = self.reserve();
            self.write(branch, is_nested);
            jumps.push(self.reserve());
            self.ops[fork] = Op::Fork(self.ops.len());
        }
        self.write(last, is_nested);
        for jump in jumps {
            self.ops[jump] = Op::Jump(self.ops.len());
        }
    }

    fn write_run(&mut self, body: &Node, times: Times, width: usize) {
        let run = self.reserve();
        self.write(body, true);
        self.ops.push(Op::Accept);
        self.ops[run] = Op::Run { times, width, next: self.ops.len() };
    }

    fn write_repeat(&mut self, body: &Node, times: Times, is_nested: bool) {
        if self.slots > 0 {
            self.write_unmarks(body);
        }
        let index = self.repeats.len();
        self.ops.push(Op::Enter(index));
        self.repeats.push(Repeat { times, body: self.ops.len(), leave: 0, is_nested });
        self.write(body, true);
        self.ops.push(Op::Loop(index));
        self.repeats[index].leave = self.ops.len();
        self.ops.push(Op::Leave(index));
    }

    /// A group that is repeated no times holds nothing, whatever it held before.
    fn write_unmarks(&mut self, node: &Node) {
        match node {
            Node::Sequence(nodes) | Node::Choice(nodes) => nodes.iter().for_each(|it| self.write_unmarks(it)),
            Node::Repeat(body, _) => self.write_unmarks(body),
            Node::Group(group, body) => {
                self.ops.push(Op::Unmark(2 * group + 1));
                self.write_unmarks(body);
            }
            _ => {}
        }
    }

    fn write_needs(&mut self, parts: &[Node]) {
        let is_literal = |node: &Node| matches!(node, Node::One { is_literal: true, .. });
        for word in parts.chunk_by(|a, b| is_literal(a) && is_literal(b)) {
            let start = self.ops.len();
            match &word[0] {
                Node::One { .. } => word.iter().for_each(|it| self.write(it, false)),
                Node::Repeat(body, times) if times.min > 0 && matches!(**body, Node::One { .. }) => {
                    self.write_run(
                        body,
                        Times { max: if times.min == 1 { times.max } else { times.min }, ..*times },
                        1,
                    );
                }
                Node::Repeat(_, Times { min: 0, .. }) => continue,
                Node::Repeat(body, _) | Node::Group(_, body) => {
                    self.write_needs(std::slice::from_ref(body));
                    continue;
                }
                Node::Sequence(parts) => {
                    self.write_needs(parts);
                    continue;
                }
                _ => continue,
            }
            self.ops.push(Op::Accept);
            self.needs.push(start);
        }
    }
}
