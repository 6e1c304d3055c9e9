//! A placement of the graph's units that knows what a move costs, by looking only at what the move touches.

use super::graph::{Graph, When};

pub struct State<'g> {
    graph: &'g Graph,
    pub homes: Vec<usize>,
    /// By unit.
    terms: Vec<Vec<Term>>,
    /// By value and domain, how often it is read there.
    wanted: Vec<Vec<f64>>,
    races: Vec<Race>,
    /// By domain.
    loads: Vec<f64>,
}

#[derive(Clone, Copy)]
enum Term {
    Edge(usize),
    Reads(usize, f64),
    Writes(usize),
    Races(usize),
    Load(f64),
}

#[derive(Clone)]
struct Race {
    /// By domain.
    racers: Vec<usize>,
    domains: usize,
    /// How much more it costs apart than together.
    surcharge: f64,
}

impl<'g> State<'g> {
    /// With everything in domain 0.
    pub fn new(graph: &'g Graph, units: usize) -> State<'g> {
        let domains = graph.tariffs.len();
        let (mut terms, mut wanted) = (vec![Vec::new(); units], vec![vec![0.0; domains]; graph.values.len()]);
        for (index, edge) in graph.edges.iter().enumerate() {
            [edge.from, edge.to].into_iter().for_each(|unit| terms[unit].push(Term::Edge(index)));
        }
        for (index, value) in graph.values.iter().enumerate() {
            terms[value.writer].push(Term::Writes(index));
            for (reader, often) in &value.readers {
                terms[*reader].push(Term::Reads(index, *often));
                wanted[index][0] += often;
            }
        }
        let mut races = vec![Race { racers: vec![0; domains], domains: 1, surcharge: 0.0 }; graph.races.len()];
        for (index, racers) in graph.races.iter().enumerate() {
            racers.iter().for_each(|racer| terms[*racer].push(Term::Races(index)));
            races[index].racers[0] = racers.len();
        }
        let mut loads = vec![0.0; domains];
        for (unit, load) in graph.loads.iter().enumerate() {
            terms[unit].push(Term::Load(*load));
            loads[0] += load;
        }
        State { graph, homes: vec![0; units], terms, wanted, races, loads }
    }

    /// Returns the change in cost.
    pub fn shift(&mut self, unit: usize, new: usize) -> f64 {
        let (old, tariffs) = (std::mem::replace(&mut self.homes[unit], new), &self.graph.tariffs);
        if old == new {
            return 0.0;
        }
        let mut total = 0.0;
        for term in &self.terms[unit] {
            let (change, when) = match *term {
                Term::Edge(index) => {
                    let edge = &self.graph.edges[index];
                    let (from, to) = (self.homes[edge.from], self.homes[edge.to]);
                    let before = if edge.from == unit { tariffs[old][to] } else { tariffs[from][old] };
                    (edge.weight * (tariffs[from][to] - before), edge.when)
                }
                Term::Reads(index, often) => {
                    let (value, wanted) = (&self.graph.values[index], &mut self.wanted[index]);
                    let tariffs = &tariffs[self.homes[value.writer]];
                    let cost = |wanted: &[f64]| {
                        tariffs[old] * value.written.min(wanted[old]) + tariffs[new] * value.written.min(wanted[new])
                    };
                    let before = cost(wanted);
                    wanted[old] -= often;
                    wanted[new] += often;
                    (value.bytes * (cost(wanted) - before), value.when)
                }
                Term::Writes(index) => {
                    let value = &self.graph.values[index];
                    let domains = self.wanted[index].iter().zip(tariffs[new].iter().zip(&tariffs[old]));
                    let change: f64 =
                        domains.map(|(wanted, (now, before))| (now - before) * value.written.min(*wanted)).sum();
                    (value.bytes * change, value.when)
                }
                Term::Load(load) => {
                    self.loads[old] -= load;
                    let change = 2.0 * load * (self.loads[new] - self.loads[old]);
                    self.loads[new] += load;
                    (change, When::Always)
                }
                Term::Races(index) => (self.races[index].shift(old, new), When::Always),
            };
            total += match when {
                When::Always => change,
                When::Together(race) => self.races[race].charge(change, false),
                When::Apart(race) => self.races[race].charge(change, true),
            };
        }
        total
    }
}

impl Race {
    fn shift(&mut self, old: usize, new: usize) -> f64 {
        let was_apart = self.domains > 1;
        self.racers[old] -= 1;
        self.racers[new] += 1;
        self.domains = self.domains + usize::from(self.racers[new] == 1) - usize::from(self.racers[old] == 0);
        self.surcharge * (f64::from(self.domains > 1) - f64::from(was_apart))
    }

    /// Books a change of a term that counts only while the racers are apart, or only while they are not.
    fn charge(&mut self, change: f64, counts_apart: bool) -> f64 {
        self.surcharge += if counts_apart { change } else { -change };
        if counts_apart == (self.domains > 1) { change } else { 0.0 }
    }
}
