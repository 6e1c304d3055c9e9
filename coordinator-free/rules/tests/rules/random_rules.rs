//! Random applications. Every message is `<m k="..." j="..." v="..."/>`, and comes in at `q0` or `q1`.

use fastrand::Rng;

pub const QUEUES: usize = 6;
const SLICINGS: usize = 3;

pub struct Draw {
    random: Rng,
    /// Whether rules may fail on some messages.
    may_fail: bool,
    /// Whether all slices have the key `k`, so that every fragment can be split.
    has_one_key: bool,
    variables: usize,
}

impl Draw {
    pub fn new(seed: u64, may_fail: bool) -> Draw {
        let mut random = Rng::with_seed(seed);
        Draw { has_one_key: random.bool(), random, may_fail, variables: 0 }
    }

    pub fn application(&mut self) -> String {
        let mut text = String::from(
            "declare variable $base := number(/m/@v) mod 5;\n\
             declare function local:clip($n) { xs:integer($n) mod 97 };\n",
        );
        for queue in 0..QUEUES {
            text +=
                &format!("create queue q{queue} {};\n", if queue < 2 { "kind incoming interface http" } else { "" });
        }
        for slicing in 0..SLICINGS {
            let first = self.random.usize(..QUEUES);
            let second = if self.random.bool() { format!(", q{}", (first + 1) % QUEUES) } else { String::new() };
            let retention = self.pick(&["", "retain last 1", "retain last 3", "retain for \"1d\""]);
            text += &format!("create slicing s{slicing} on q{first}{second} key {} {retention};\n", self.key());
        }
        for queue in 0..QUEUES - 1 {
            for rule in 0..self.random.usize(usize::from(queue < 2)..=2) {
                text += &format!("create rule r{queue}_{rule} for q{queue} {};\n", self.action(queue, 2));
            }
        }
        text
    }

    /// With the number of its queue.
    pub fn message(&mut self) -> (usize, String) {
        let [k, j, v] = [4, 3, 100].map(|bound| self.random.u32(..bound));
        (self.random.usize(..2), format!(r#"<m k="{k}" j="{j}" v="{v}"><n>{v}</n><n>{j}</n></m>"#))
    }

    fn pick(&mut self, choices: &[&str]) -> String {
        choices[self.random.usize(..choices.len())].to_owned()
    }

    fn key(&mut self) -> String {
        self.pick(if self.has_one_key { &["/m/@k"] } else { &["/m/@k", "/m/@j", "//n[last()]", "(/m/@k, /m/@j)"] })
    }

    fn slice(&mut self) -> String {
        let newest = self.pick(&["", "", ", 2"]);
        format!("qs:slice({}, \"s{}\"{newest})", self.key(), self.random.usize(..SLICINGS))
    }

    /// Messages go only to later queues, so there is no cycle. Variables hide one another.
    fn action(&mut self, queue: usize, depth: u32) -> String {
        let (target, outer) = (self.random.usize(queue + 1..QUEUES), self.variables);
        let action = match self.random.u32(..if depth == 0 { 3 } else { 8 }) {
            0 => format!("enqueue message . into q{target}"),
            1 | 2 => format!(
                r#"enqueue message <m k="{{{}}}" j="{{/m/@j}}" v="{{local:clip({})}}">{{//n}}{}</m> into q{target}"#,
                self.pick(&["/m/@k", "/m/@k", "/m/@j"]),
                self.number(2),
                self.pick(&["", "", r#"<x xmlns="urn:x">{count(//n)}</x>"#, "<y>{count(//n)}</y>"]),
            ),
            3 => format!("if ({} mod 3 = 0) then () else {}", self.number(1), self.action(queue, depth - 1)),
            4 => format!("({}, {})", self.action(queue, 0), self.action(queue, depth - 1)),
            5 => {
                let name = self.bind();
                format!("for ${name} in //n/number() order by ${name} return {}", self.action(queue, 0))
            }
            _ => format!("let ${1} := {0} return {2}", self.number(1), self.bind(), self.action(queue, depth - 1)),
        };
        self.variables = outer;
        action
    }

    fn bind(&mut self) -> String {
        let number = self.random.usize(..=self.variables);
        self.variables = self.variables.max(number + 1);
        format!("x{number}")
    }

    fn number(&mut self, depth: u32) -> String {
        match self.random.u32(..if depth == 0 { 8 } else { 11 }) {
            0 => self.pick(&["number(/m/@v)", "$base", "count(//n)", "sum(//n[. > 1])", "number((//n)[1])"]),
            1 | 2 if self.variables > 0 => format!("$x{}", self.random.usize(..self.variables)),
            3 => format!("count({})", self.slice()),
            4 => format!("sum({}/m/@v)", self.slice()),
            // Here `/` is the root of another message.
            5 => format!("count({}[/m/@v > 40][count(//n) = 2])", self.slice()),
            6 => format!("sum({}[last()]//n)", self.slice()),
            7 if self.may_fail => "(if (/m/@v mod 7 = 0) then error((), 'a multiple of seven') else 1)".into(),
            8 => format!("count({} | {})", self.slice(), self.slice()),
            9 | 10 => format!("({} + {})", self.number(depth - 1), self.number(depth - 1)),
            _ => "number(/m/@v)".into(),
        }
    }
}
