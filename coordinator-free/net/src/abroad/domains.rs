//! Sets of domains.

use std::ops::{BitOr, BitOrAssign, Sub};

use serde::{Deserialize, Serialize};
use staffel_bpel::placement::DomainId;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Domains(u64);

impl Domains {
    pub const NONE: Domains = Domains(0);
    pub const ALL: Domains = Domains(u64::MAX);

    pub fn contains(self, domain: DomainId) -> bool {
        self.0 & Domains::from(domain).0 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn common(self, other: Domains) -> Domains {
        Domains(self.0 & other.0)
    }

    pub fn iter(self) -> impl Iterator<Item = DomainId> {
        let rests = std::iter::successors(Some(self.0), |rest| Some(rest & rest.checked_sub(1)?));
        rests.take_while(|rest| *rest != 0).map(|rest| DomainId(rest.trailing_zeros()))
    }
}

impl From<DomainId> for Domains {
    fn from(domain: DomainId) -> Domains {
        Domains(1 << domain.0)
    }
}

impl<T: Into<Domains>> FromIterator<T> for Domains {
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Domains {
        members.into_iter().fold(Domains::NONE, Domains::bitor)
    }
}

impl<T: Into<Domains>> BitOr<T> for Domains {
    type Output = Domains;

    fn bitor(self, other: T) -> Domains {
        Domains(self.0 | other.into().0)
    }
}

impl<T: Into<Domains>> BitOrAssign<T> for Domains {
    fn bitor_assign(&mut self, other: T) {
        *self = *self | other;
    }
}

impl<T: Into<Domains>> Sub<T> for Domains {
    type Output = Domains;

    fn sub(self, other: T) -> Domains {
        Domains(self.0 & !other.into().0)
    }
}
