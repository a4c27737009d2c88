package org.incrementaljdbc.imports;

import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.plan.spec.Outputs;
import org.incrementaljdbc.plan.spec.Views;
import org.incrementaljdbc.plan.spec.Policy;
import org.incrementaljdbc.plan.spec.Tracker;
import org.incrementaljdbc.plan.spec.Strategy;
import org.incrementaljdbc.plan.spec.Identity;
import org.incrementaljdbc.plan.spec.Specification;
import org.incrementaljdbc.plan.spec.Target;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.error.Refusal;
import org.incrementaljdbc.query.Catalog;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Query;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.Relation;
import org.incrementaljdbc.syntax.Definition;
import org.incrementaljdbc.syntax.Option;
import org.incrementaljdbc.syntax.Options;
import org.incrementaljdbc.syntax.Origin;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.Token;
import org.incrementaljdbc.syntax.Tokens;
import org.jspecify.annotations.Nullable;

/** Works out the two specifications of an IMPORT: how the source is tracked in its own database, and how its rows are written here. */
public record ImportResolver(Definition definition, Origin.Import origin, Relation relation) {

    /** The LUD is a watermark on the source, so the same reading of positions serves both. */
    public Specification ofSource(Dialect dialect, Catalog catalog) {
        Rel.Scan scan = new Rel.Scan(relation, relation.name().name());
        Tracker tracker = tracker(scan, dialect, catalog);
        Source source = new Source(
                relation,
                tracker,
                tracker instanceof Tracker.Watermark lud ? lud : null,
                origin.keepsDeleted(),
                Identity.NONE,
                relation.columns(),
                Map.of(),
                List.of(),
                false);
        Query query = new Query(
                "SELECT * FROM " + dialect.quote(relation.name()),
                scan,
                relation.columns(),
                null,
                List.of(),
                List.of(),
                "");
        return specification(dialect, query, policy(null, false), List.of(source));
    }

    private Tracker tracker(Rel.Scan scan, Dialect dialect, Catalog catalog) {
        Token lud = origin.lud();
        if (lud == null) {
            return new Tracker.Compare(Tracker.Logging.NONE);
        }
        Options watermark = Options.ofTable(
                Tokens.of("watermark = " + dialect.quote(dialect.rules().name(lud)), dialect.rules()));
        try {
            Tracker tracker = new Views(catalog, dialect.grammar())
                    .watermark(definition.options().overriddenBy(watermark), scan, List.of());
            return origin.followsLud() ? tracker : new Tracker.Compare(Tracker.Logging.NONE);
        } catch (Refusal e) {
            throw e.during("LUD[" + lud.text() + "]");
        }
    }

    /** The mirror is a table over the staged rows. {@code columns} are the source's, in this engine's types. */
    public Specification ofMirror(Dialect dialect, List<Column> columns, TableName staged) {
        List<List<Integer>> enforced = relation.keyColumns().stream()
                .map(key -> key.stream().map(relation.columns()::indexOf).toList())
                .toList();
        List<Integer> stated = definition.options().names(Option.UNIQUE_KEY).stream()
                .map(name -> Outputs.position(columns, name, Option.UNIQUE_KEY, origin.source(), dialect.rules()))
                .toList();
        List<Integer> key = stated.isEmpty() ? enforced.stream().findFirst().orElse(List.of()) : stated;
        if (key.isEmpty() && (origin.keepsDeleted() || origin.followsLud())) {
            throw Problem.NO_KEY_TO_MERGE.with(origin.source());
        }
        List<Column> withNulls = IntStream.range(0, columns.size())
                .mapToObj(i -> new Column(
                        columns.get(i).name(),
                        columns.get(i).type(),
                        !key.contains(i)
                                || !relation.isTable()
                                || relation.columns().get(i).nullable()))
                .toList();
        String rows = "SELECT * FROM " + dialect.quote(staged);
        // These change what every row reads as, and move no LUD.
        String version =
                relation.columns().stream().map(Column::type).toList() + relation.types() + relation.viewText();
        Query query = new Query(
                rows,
                new Rel.Opaque(rows, withNulls),
                columns,
                "rows from another database",
                List.of(),
                List.of(),
                version);
        return specification(
                dialect,
                query,
                policy(key.isEmpty() ? null : key, enforced.stream().anyMatch(key::containsAll)),
                List.of());
    }

    private Specification specification(Dialect dialect, Query query, Policy policy, List<Source> sources) {
        return new Specification(
                definition, new Target(dialect, definition.name(), query, policy), sources, null, null, null);
    }

    private Policy policy(@Nullable List<Integer> key, boolean keyIsProven) {
        List<Integer> all =
                IntStream.range(0, relation.columns().size()).boxed().toList();
        return new Policy(Strategy.MERGE, key, keyIsProven, List.of(), null, all, List.of());
    }
}
