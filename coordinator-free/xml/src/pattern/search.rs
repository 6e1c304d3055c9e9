//! Tries what the library would try, in its order, and spends steps on it. Some of its shortcuts are left out, which
//! errs on the safe side.

use std::collections::{BTreeMap, BTreeSet};

use staffel_limits::EVALUATION_BYTES_MAX;

use super::program::{Op, Program};
use super::syntax::{Test, Times, UNBOUNDED};
use super::{Goal, Pattern, STEPS_PER_PART, STEPS_PER_REPETITION};
use crate::work::{self, Excess, STEPS_PER_CALL};

/// Each time that the library enters an outermost repeat of varying width, it fills a table for the rest of the text.
const TABLE_BYTES_PER_CHARACTER: usize = 5;
const TABLE_CHARACTERS_PER_STEP: usize = 64;
/// About what the library keeps for each.
const FRAME_BYTES: usize = 80;
const VISIT_BYTES: usize = 48;
const MEMO_BYTES: usize = 400;
const VERDICTS_MAX: usize = 1 << 16;

/// What to try, or to undo, when all that came after it has failed.
enum Frame {
    Resume { op: usize, at: usize },
    Shorten { next: usize, at: usize, width: usize, least: usize },
    Lengthen { op: usize, at: usize, count: usize },
    Turn(usize, Turn),
    Slot(usize, Option<usize>),
    Memo,
}

/// The state of a repeat.
#[derive(Clone, Copy, Default)]
struct Turn {
    count: usize,
    began_at: usize,
    memo: usize,
}

/// Where a repeat has been since it was entered. Without back-references, nothing new can come of being there again.
#[derive(Default)]
struct Memo {
    /// By position and missing turns, the fewest turns that led there.
    reached: BTreeMap<(usize, usize), usize>,
    left_at: BTreeSet<usize>,
    bytes: usize,
}

/// The next instruction and its position, unless this way has failed.
type Next = Option<(usize, usize)>;

pub struct Search<'a> {
    pattern: &'a Pattern,
    program: &'a Program,
    text: Vec<char>,
    goal: Goal,
    frames: Vec<Frame>,
    turns: Vec<Turn>,
    slots: Vec<Option<usize>>,
    /// The first are one for each repeat, and last from one start to the next.
    memos: Vec<Memo>,
    memo_bytes: usize,
    /// On characters beyond ASCII. They are not kept for the next search, whose steps must not depend on this one.
    verdicts: Vec<(usize, char, bool)>,
}

impl<'a> Search<'a> {
    pub fn new(pattern: &'a Pattern, text: &str, goal: Goal) -> Self {
        let program = &pattern.program;
        work::spend(STEPS_PER_CALL + program.repeats.len() + program.slots + text.len() / work::BYTES_PER_STEP);
        Search {
            pattern,
            program,
            text: text.chars().collect(),
            goal,
            frames: Vec::new(),
            turns: vec![Turn::default(); program.repeats.len()],
            slots: vec![None; program.slots],
            memos: program.repeats.iter().map(|_| Memo::default()).collect(),
            memo_bytes: 0,
            verdicts: Vec::new(),
        }
    }

    pub fn count(mut self) -> usize {
        let (mut from, mut count) = (0, 0);
        while let Some(end) = self.find(from) {
            count += 1;
            // The library refuses to go through the matches of a pattern that matches nothing at all.
            if self.goal != Goal::AllMatches || end == from || self.pattern.starts_once(self.goal) {
                break;
            }
            work::spend(STEPS_PER_CALL + self.memos.len() + self.slots.len());
            self.slots.fill(None);
            self.memos.clear();
            self.memos.resize_with(self.program.repeats.len(), Memo::default);
            (from, self.memo_bytes) = (end, 0);
        }
        count
    }

    /// Where the next match ends.
    fn find(&mut self, from: usize) -> Option<usize> {
        let (program, length) = (self.program, self.text.len());
        if !program.is_anchored && length - from < program.least_width {
            return None;
        }
        let starts_once = self.pattern.starts_once(self.goal);
        let looks_ahead = starts_once || !(program.is_anchored || program.begins_with_character);
        if looks_ahead && !program.needs.iter().all(|&need| self.scan(need, from, length).is_some()) {
            return None;
        }
        if starts_once { self.run(0, 0) } else { self.scan(0, from, length) }
    }

    fn scan(&mut self, op: usize, first: usize, last: usize) -> Option<usize> {
        let is_quick = op > 0 || self.program.begins_with_character;
        (first..=last).find_map(|at| {
            work::spend(1);
            let opening = match self.program.ops[op] {
                Op::Run { .. } if op > 0 => self.program.ops[op + 1],
                other => other,
            };
            match opening {
                Op::One(test) if is_quick && !self.passes(test, at) => None,
                _ => self.run(op, at),
            }
        })
    }

    /// Where the first match of the code at `op` ends.
    fn run(&mut self, op: usize, at: usize) -> Option<usize> {
        let floor = self.frames.len();
        let mut next = Some((op, at));
        loop {
            let Some((op, at)) = next else {
                if self.frames.len() == floor {
                    return None;
                }
                next = self.back_up();
                continue;
            };
            work::spend(STEPS_PER_PART);
            next = match self.program.ops[op] {
                Op::Finish if self.goal == Goal::WholeText && at < self.text.len() => None,
                Op::Accept | Op::Finish => {
                    self.frames.truncate(floor);
                    return Some(at);
                }
                Op::One(test) => self.passes(test, at).then_some((op + 1, at + 1)),
                Op::Start => (at == 0 || at < self.text.len() && self.is_line_break(at - 1)).then_some((op + 1, at)),
                Op::End => (at == self.text.len() || self.is_line_break(at)).then_some((op + 1, at)),
                Op::BackReference(group) => self.after_copy(group, at).map(|end| (op + 1, end)),
                Op::Mark(slot) => self.mark(slot, Some(at), (op + 1, at)),
                Op::Unmark(slot) => self.mark(slot, None, (op + 1, at)),
                Op::Fork(other) => {
                    self.push(Frame::Resume { op: other, at });
                    Some((op + 1, at))
                }
                Op::Jump(target) => Some((target, at)),
                Op::Run { .. } => self.advance(op, at, 0, 0),
                Op::Enter(repeat) => self.enter(repeat, at),
                Op::Loop(repeat) => self.end_turn(repeat, at),
                Op::Leave(repeat) => self.leave(repeat, at).then_some((op + 1, at)),
            };
        }
    }

    fn back_up(&mut self) -> Next {
        match self.frames.pop()? {
            Frame::Resume { op, at } => return Some((op, at)),
            Frame::Shorten { next, at, width, least } => return self.offer(next, at - width, width, least),
            Frame::Lengthen { op, at, count } => return self.advance(op, at, count, count + 1),
            Frame::Turn(repeat, turn) => self.turns[repeat] = turn,
            Frame::Slot(slot, position) => self.slots[slot] = position,
            Frame::Memo => self.memo_bytes -= self.memos.pop()?.bytes,
        }
        None
    }

    fn push(&mut self, frame: Frame) {
        self.frames.push(frame);
        if self.frames.len() * FRAME_BYTES + self.memo_bytes > EVALUATION_BYTES_MAX {
            work::stop(Excess::Memory);
        }
    }

    #[inline]
    fn passes(&mut self, test: Test, at: usize) -> bool {
        match (test, self.text.get(at)) {
            (_, None) => false,
            (Test::Is(wanted), Some(&character)) => character == wanted,
            (Test::InClass(class), Some(&character)) if character.is_ascii() => {
                self.pattern.classes[class].contains(character)
            }
            (Test::InClass(class), Some(&character)) => self.verdict(class, character),
        }
    }

    fn verdict(&mut self, class: usize, character: char) -> bool {
        if self.verdicts.is_empty() {
            self.verdicts.resize((2 * self.text.len()).next_power_of_two().min(VERDICTS_MAX), (0, '\0', false));
        }
        let place = (character as usize + class * 7919) & (self.verdicts.len() - 1);
        let verdict = &mut self.verdicts[place];
        if (verdict.0, verdict.1) != (class, character) {
            work::spend(3 * STEPS_PER_CALL);
            *verdict = (class, character, self.pattern.classes[class].contains(character));
        }
        verdict.2
    }

    fn is_line_break(&self, at: usize) -> bool {
        self.pattern.is_multi_line && self.text[at] == '\n'
    }

    fn mark(&mut self, slot: usize, position: Option<usize>, next: (usize, usize)) -> Next {
        self.push(Frame::Slot(slot, self.slots[slot]));
        self.slots[slot] = position;
        Some(next)
    }

    fn after_copy(&self, group: usize, at: usize) -> Option<usize> {
        let (Some(start), Some(end)) = (self.slots[2 * group], self.slots[2 * group + 1]) else { return Some(at) };
        let original = self.text.get(start..end)?;
        let copy = self.text.get(at..at + original.len())?;
        let is_same = |(a, b): &(&char, &char)| {
            a == b || (self.pattern.ignores_case && a.to_lowercase().next() == b.to_lowercase().next())
        };
        let same = original.iter().zip(copy).take_while(is_same).count();
        work::spend(same);
        (same == original.len()).then_some(at + same)
    }

    /// Takes a run that has made `count` turns to as many as it wants, and at least to `wanted`.
    fn advance(&mut self, op: usize, mut at: usize, mut count: usize, wanted: usize) -> Next {
        let Op::Run { times, width, next } = self.program.ops[op] else { unreachable!("only a run advances") };
        let most = if times.is_greedy { times.max } else { times.min.max(wanted) };
        let single = if let [Op::One(test), Op::Accept] = self.program.ops[op + 1..next] { Some(test) } else { None };
        while count < most
            && if let Some(test) = single { self.passes(test, at) } else { self.run(op + 1, at).is_some() }
        {
            work::spend(STEPS_PER_REPETITION);
            (at, count) = (at + width, count + 1);
        }
        if count < times.min.max(wanted) {
            return None;
        }
        if times.is_greedy && times.gives_back {
            return self.offer(next, at, width, at - (count - times.min) * width);
        }
        if !times.is_greedy && count < times.max {
            self.push(Frame::Lengthen { op, at, count });
        }
        Some((next, at))
    }

    fn offer(&mut self, next: usize, at: usize, width: usize, least: usize) -> Next {
        if at > least {
            self.push(Frame::Shorten { next, at, width, least });
        }
        Some((next, at))
    }

    fn remembers(&self) -> bool {
        self.slots.is_empty()
    }

    fn grow(&mut self, memo: usize, bytes: usize) {
        self.memos[memo].bytes += bytes;
        self.memo_bytes += bytes;
    }

    fn enter(&mut self, repeat: usize, at: usize) -> Next {
        let is_nested = self.program.repeats[repeat].is_nested;
        let table = if is_nested || !self.remembers() { 0 } else { self.text.len() - at };
        work::spend(2 * STEPS_PER_CALL + table / TABLE_CHARACTERS_PER_STEP);
        let mut memo = repeat;
        if is_nested || self.pattern.starts_once(self.goal) {
            memo = self.memos.len();
            self.memos.push(Memo::default());
            self.grow(memo, MEMO_BYTES + table * TABLE_BYTES_PER_CHARACTER);
            self.push(Frame::Memo);
        }
        self.go_on(repeat, Turn { count: 0, began_at: at, memo })
    }

    fn end_turn(&mut self, repeat: usize, at: usize) -> Next {
        work::spend(2 * STEPS_PER_CALL);
        let (Turn { count, began_at, memo }, code) = (self.turns[repeat], self.program.repeats[repeat]);
        let (count, Times { min, max, .. }) = (count + 1, code.times);
        if at == began_at && count > min {
            // An empty turn ends the repeat, which matters only to where a match ends and what its groups hold.
            return (self.goal == Goal::AllMatches || !self.remembers()).then_some((code.leave, at));
        }
        if self.remembers() {
            let (key, used) = ((at, min.saturating_sub(count)), if max == UNBOUNDED { 0 } else { count });
            let fewest = self.memos[memo].reached.entry(key).or_insert(UNBOUNDED);
            if *fewest <= used {
                return None;
            }
            if std::mem::replace(fewest, used) == UNBOUNDED {
                self.grow(memo, VISIT_BYTES);
            }
        }
        self.go_on(repeat, Turn { count, began_at: at, memo })
    }

    /// Makes another turn or leaves, and keeps the other way for later.
    fn go_on(&mut self, repeat: usize, turn: Turn) -> Next {
        self.push(Frame::Turn(repeat, self.turns[repeat]));
        self.turns[repeat] = turn;
        let (code, at) = (self.program.repeats[repeat], turn.began_at);
        if turn.count < code.times.min {
            return Some((code.body, at));
        }
        if turn.count >= code.times.max {
            return Some((code.leave, at));
        }
        let (first, second) = if code.times.is_greedy { (code.body, code.leave) } else { (code.leave, code.body) };
        self.push(Frame::Resume { op: second, at });
        Some((first, at))
    }

    fn leave(&mut self, repeat: usize, at: usize) -> bool {
        work::spend(STEPS_PER_CALL);
        !self.remembers() || self.memos[self.turns[repeat].memo].left_at.insert(at)
    }
}
