package org.incrementaljdbc.differential;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.incrementaljdbc.testing.Capability;
import org.incrementaljdbc.testing.EngineFixture;

/**
 * The tables of one history: its sources, the incremental table {@code t}, and at times {@code d}, which reads t.
 *
 * @param sources those that either query reads
 */
record Scenario(List<Source> sources, Strategy strategy, String refreshMode, Query query, Optional<Query> downstream) {
    static Scenario generate(Dice dice, EngineFixture engine) {
        Syntax syntax = new Syntax(engine);
        List<Type> types = Type.some(dice, engine);
        List<Tracker> trackers = Stream.concat(Stream.of(Tracker.values()), Stream.of(Tracker.UNSTATED))
                .filter(tracker -> tracker != Tracker.CHANGE_LOG || engine.has(Capability.CHANGE_LOG))
                .toList();
        Optional<Tracker> common = dice.chance(80) ? dice.any(trackers) : Optional.empty();
        List<Source> all = Stream.of("a", "b", "c")
                .map(name -> new Source(name, common.orElseGet(() -> dice.pick(trackers)), types, dice, engine))
                .toList();
        List<Relation> tables = all.stream().map(Source::relation).toList();

        Strategy strategy = dice.chance(55)
                ? Strategy.DERIVED
                : dice.pick(Stream.of(Strategy.values())
                        .filter(each -> each.suits(all))
                        .toList());
        Query generated = strategy.adapt(QueryGenerator.generate(dice.fork(), syntax, tables, "view"), all.get(0));
        boolean watermarked = all.stream()
                .anyMatch(source ->
                        generated.reads(source.name()) && !source.tracker().isExact());
        Query query = watermarked && strategy.merges() ? generated.keyed() : generated;

        Relation t = query.select().withSql("{t}");
        Optional<Query> downstream = dice.chance(15)
                ? Optional.of(QueryGenerator.generate(dice.fork(), syntax, List.of(t, t, tables.get(0)), "viewd"))
                : Optional.empty();
        List<Source> read = all.stream()
                .filter(source -> query.reads(source.name())
                        || downstream.filter(d -> d.reads(source.name())).isPresent())
                .toList();
        return new Scenario(read, strategy, dice.chance(85) ? "incremental" : "auto", query, downstream);
    }

    /** The sources of t. */
    List<Source> tracked() {
        return sources.stream().filter(source -> query.reads(source.name())).toList();
    }

    boolean readsTheClock() {
        return query.readsTheClock() || downstream.filter(Query::readsTheClock).isPresent();
    }

    /** REFRESH ON CHANGES IN, unless it would state nothing. */
    String listing() {
        return tracked().stream().allMatch(source -> source.tracker() == Tracker.UNSTATED)
                ? ""
                : tracked().stream().map(Source::listing).collect(joining(", ", "REFRESH ON CHANGES IN (", ") "));
    }

    /** The WITH clause. */
    String with(String options) {
        List<String> all = new ArrayList<>(List.of("refresh_mode = '" + refreshMode + "'"));
        if (!options.isEmpty()) {
            all.add(options);
        }
        return "WITH (" + String.join(", ", all) + ") ";
    }
}
