//! The replacements of WS-BPEL 2.0, section 8.4.2. A tree that is not shared is edited in place.

use std::borrow::Cow;
use std::mem;
use std::ops::Range;
use std::sync::Arc;

use super::storage::{BindingId, Kind, Slot, Span, Storage};
use super::{Builder, Name, Node, NodeId, Tree};
use crate::characters::without_forbidden;
use crate::{XML_DEPTH_MAX, XSI_NAMESPACE};

/// Less waste than this is never worth a rebuild.
const WASTED_BYTES_IGNORED: usize = 4096;

impl Tree {
    /// Replaces the attributes and children of the element `target` by those of `source`; with `rename`, its name too.
    pub fn replace_element(&mut self, target: NodeId, source: Node<'_>, rename: bool) {
        let old = self.node(target);
        assert!(old.exact_kind() == Kind::Element && source.exact_kind() == Kind::Element, "both are elements");
        let named = if rename || old.has_name(source.namespace(), source.local()) { source } else { old };
        let prefix = prefix_beside(named, source);
        let Some(parent) = old.parent() else {
            *self = if named.has_name(source.namespace(), source.local()) {
                source.to_tree()
            } else {
                source.copy_as(Name { prefix: &prefix, ..named.parts_of_name() })
            };
            return;
        };
        let (prefix, name) = (prefix.into_owned(), named.name());
        let (replaced, parent) = (old.index..old.end(), parent.id());
        self.graft(parent, replaced, source, Name { prefix: &prefix, namespace: &name.namespace, local: &name.local });
    }

    /// Makes a copy of the element `source` the last child of the element `parent`.
    pub fn append(&mut self, parent: NodeId, source: Node<'_>) {
        let end = self.node(parent).end();
        self.graft(parent, end..end, source, source.parts_of_name());
    }

    fn graft(&mut self, parent: NodeId, replaced: Range<u32>, source: Node<'_>, name: Name) {
        let outer_scope = self.node(parent).slot().scope;
        let storage = Arc::make_mut(&mut self.0);
        let (kept_slots, kept_bindings) = (mem::take(&mut storage.slots), storage.bindings.len());
        let mut builder = Builder::within(mem::take(storage), outer_scope);
        builder.copy(source, name);
        *storage = builder.into_storage();
        // Nothing tells when a binding falls out of use, so each counts as waste from the start.
        let new_bindings = storage.bindings[kept_bindings..].iter();
        storage.wasted_bytes += new_bindings.map(|it| 1 + it.prefix.bytes() + it.namespace.bytes()).sum::<usize>();
        let new_slots = mem::replace(&mut storage.slots, kept_slots);
        storage.splice(parent, replaced, &new_slots);
        self.compact_if_wasteful();
    }

    /// Whether `replace_element` would keep the nesting within `XML_DEPTH_MAX`. Costs the size of `source`.
    pub fn has_room_for(&self, target: NodeId, source: Node<'_>) -> bool {
        fits_below(self.node(target).ancestors_and_self().count() - 1, source)
    }

    /// The same for `append`.
    pub fn has_room_below(&self, parent: NodeId, source: Node<'_>) -> bool {
        fits_below(self.node(parent).ancestors_and_self().count(), source)
    }

    /// An element's children become this text; its attributes stay, but for `xsi:nil`. An attribute or text node gets
    /// it as its value. Comments and processing instructions stay as they are. Forbidden characters become U+FFFD.
    pub fn replace_text(&mut self, target: NodeId, text: &str) {
        let text = without_forbidden(text);
        let node = self.node(target);
        match (node.exact_kind(), node.parent()) {
            (Kind::Element, _) => {
                let nil = node.attributes().find(|it| it.has_name(XSI_NAMESPACE, "nil")).map(|it| it.index);
                let children = node.children().next().map_or(node.end(), |first| first.index)..node.end();
                let storage = Arc::make_mut(&mut self.0);
                storage.splice_text(target, children, &text);
                if let Some(nil) = nil {
                    storage.splice(target, nil..nil + 1, &[]);
                }
            }
            (Kind::Text, Some(parent)) => {
                let parent = parent.id();
                Arc::make_mut(&mut self.0).splice_text(parent, target.0..target.0 + 1, &text);
            }
            (Kind::Attribute, _) => {
                let storage = Arc::make_mut(&mut self.0);
                let value = storage.store(&text);
                storage.wasted_bytes += mem::replace(&mut storage.slots[target.0 as usize].value, value).bytes();
            }
            _ => {}
        }
        self.compact_if_wasteful();
    }

    /// The edits that made the waste pay for the rebuild, which keeps every `NodeId`.
    fn compact_if_wasteful(&mut self) {
        if self.0.wasted_bytes > WASTED_BYTES_IGNORED.max((self.0.strings.len() + self.0.slots.len()) / 2) {
            *self = self.root().copy_as(self.root().parts_of_name());
        }
    }
}

fn fits_below(levels: usize, source: Node) -> bool {
    let mut open_ends = Vec::new();
    source.subtree().filter(|node| node.exact_kind() == Kind::Element).all(|element| {
        open_ends.truncate(open_ends.partition_point(|&end| end > element.index));
        open_ends.push(element.end());
        levels + open_ends.len() <= XML_DEPTH_MAX
    })
}

/// A prefix for the name of `named` that leaves the prefixes in the content of `source` their meaning.
fn prefix_beside<'a>(named: Node<'a>, source: Node) -> Cow<'a, str> {
    let (prefix, namespace) = (named.prefix(), named.namespace());
    let agrees = source.resolve_prefix(prefix).is_none_or(|meaning| meaning == namespace);
    let is_plain_text = || source.members().all(|node| node.exact_kind() == Kind::Text);
    if agrees || namespace.is_empty() || (prefix.is_empty() && is_plain_text()) {
        prefix.into()
    } else {
        source.storage().prefix_for(source.slot().scope, namespace).into()
    }
}

impl Storage {
    fn splice_text(&mut self, parent: NodeId, replaced: Range<u32>, text: &str) {
        let slot = (!text.is_empty()).then(|| Slot {
            kind: Kind::Text,
            name: Span::default(),
            value: self.store(text),
            binding: BindingId::NONE,
            scope: BindingId::NONE,
            length: 1,
            parent_distance: 0,
        });
        self.splice(parent, replaced, slot.as_slice());
    }

    /// Puts one node, or none, in the place of some members of `parent`.
    fn splice(&mut self, parent: NodeId, replaced: Range<u32>, new: &[Slot]) {
        let (start, mut ancestor) = (replaced.start as usize, parent.0 as usize);
        let old = self.slots.splice(start..replaced.end as usize, new.iter().copied());
        self.wasted_bytes += old.map(|slot| slot.name.bytes() + slot.value.bytes()).sum::<usize>();
        if !new.is_empty() {
            self.slots[start].parent_distance = replaced.start - parent.0;
        }
        let growth = new.len() as i32 - replaced.len() as i32;
        if growth == 0 {
            return;
        }
        let mut next = start + new.len();
        loop {
            let length = self.slots[ancestor].length.strict_add_signed(growth);
            self.slots[ancestor].length = length;
            while next < ancestor + length as usize {
                self.slots[next].parent_distance = (next - ancestor) as u32;
                next += self.slots[next].length as usize;
            }
            if ancestor == 0 {
                return;
            }
            ancestor -= self.slots[ancestor].parent_distance as usize;
        }
    }
}
