package org.incrementaljdbc.plan.spec;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Query;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.syntax.Definition;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.Option;
import org.incrementaljdbc.syntax.Options;
import org.incrementaljdbc.syntax.Origin;
import org.incrementaljdbc.syntax.TableName;

/** Matches {@code REFRESH ON CHANGES IN} with what the query reads, or infers the list. */
final class SourceList {
    /**
     * A source and the options that hold for it.
     *
     * @param through the plain views over it by which it was named
     */
    record Tracked(Rel.Scan scan, Options options, List<Rel.Scan> through) {}

    private final Definition definition;
    private final Views views;
    private final LexicalRules rules;

    SourceList(Definition definition, Views views) {
        this.definition = definition;
        this.views = views;
        rules = definition.select().rules();
    }

    /** A listed view is a source in its own right, unless it is so plain that listing it is listing its table. */
    boolean isReadAsItIs(Rel.Scan view) {
        if (definition.listed().isEmpty()) {
            return definition.options().names(Option.SOURCE_KEY).stream()
                            .anyMatch(name -> rules.indexOf(Column.names(view.columns()), name) >= 0)
                    && views.tableBehind(view).isPresent();
        }
        return definition.listed().stream()
                .filter(listed -> names(listed.name(), view))
                .anyMatch(listed -> definition.optionsOf(listed).has(Option.SOURCE_KEY)
                        || views.tableBehind(view).isEmpty());
    }

    List<Tracked> tracked(Query query) {
        List<Rel.Scan> scans = query.root().scans();
        Map<TableName, Tracked> tracked = new LinkedHashMap<>();
        if (definition.listed().isEmpty()) {
            boolean several = scans.stream().map(Rel.Scan::name).distinct().count() != 1;
            if (several && !scans.isEmpty() && definition.origin() == Origin.Local.UPDATEABLE_DATASET) {
                throw Problem.NEEDS_SOURCE_LIST.with(namesOf(scans), "UPDATEABLE");
            }
            Stream.of(Option.WATERMARK, Option.SOURCE_KEY)
                    .filter(option -> several && definition.options().has(option))
                    .findFirst()
                    .ifPresent(option -> {
                        throw Problem.NEEDS_SOURCE_LIST.with(scans.isEmpty() ? "no table" : namesOf(scans), option);
                    });
            List<Rel.Scan> through = several || !definition.options().has(Option.WATERMARK)
                    ? List.of()
                    : query.expandedViews().stream()
                            .filter(view -> views.tableBehind(view).isPresent())
                            .toList();
            scans.forEach(scan -> tracked.putIfAbsent(scan.name(), new Tracked(scan, definition.options(), through)));
        }
        for (Definition.Listed listed : definition.listed()) {
            Tracked found = find(listed, query);
            Tracked before = tracked.putIfAbsent(found.scan().name(), found);
            if (before != null
                    && !before.options().logic().equals(found.options().logic())) {
                throw Problem.REPEATED_SOURCE.with(found.scan().name());
            }
        }
        return List.copyOf(tracked.values());
    }

    private Tracked find(Definition.Listed listed, Query query) {
        List<Rel.Scan> scans = query.root().scans();
        List<Rel.Scan> named = Stream.concat(query.expandedViews().stream(), scans.stream())
                .filter(scan -> names(listed.name(), scan))
                .toList();
        if (named.isEmpty()) {
            boolean isCte = listed.name().parts().size() == 1
                    && rules.indexOf(query.cteNames(), listed.name().name()) >= 0;
            throw (isCte ? Problem.CTE_AS_SOURCE : Problem.UNKNOWN_SOURCE).with(listed.name(), namesOf(scans));
        }
        Function<Rel.Scan, Rel.Scan> table =
                scan -> scans.contains(scan) ? scan : views.tableBehind(scan).orElseThrow();
        if (named.stream().map(table).map(Rel.Scan::name).distinct().count() > 1) {
            throw Problem.AMBIGUOUS_SOURCE.with(listed.name(), namesOf(named));
        }
        Rel.Scan scan = named.get(0);
        return new Tracked(
                table.apply(scan), definition.optionsOf(listed), scans.contains(scan) ? List.of() : List.of(scan));
    }

    private boolean names(TableName written, Rel.Scan scan) {
        List<Name> given = written.parts();
        List<Name> actual = scan.name().parts();
        return (given.size() == 1 && rules.same(given.get(0), scan.alias()))
                || IntStream.rangeClosed(1, Math.min(given.size(), actual.size()))
                        .allMatch(i -> rules.same(given.get(given.size() - i), actual.get(actual.size() - i)));
    }

    private static String namesOf(List<Rel.Scan> scans) {
        return scans.stream().map(scan -> scan.name().toString()).distinct().collect(joining(", "));
    }
}
