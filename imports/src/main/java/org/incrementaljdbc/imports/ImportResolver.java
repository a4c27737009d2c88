package org.incrementaljdbc.imports;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.error.Refusal;
import org.incrementaljdbc.plan.spec.Identity;
import org.incrementaljdbc.plan.spec.Outputs;
import org.incrementaljdbc.plan.spec.Policy;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.plan.spec.Specification;
import org.incrementaljdbc.plan.spec.Target;
import org.incrementaljdbc.plan.spec.Tracker;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Query;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.Relation;
import org.incrementaljdbc.syntax.Definition;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Option;
import org.incrementaljdbc.syntax.Origin;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.transfer.Exporter;
import org.jspecify.annotations.Nullable;

/** Works out the two specifications of an IMPORT: how the source is tracked in its own database, and how its rows are written here. */
public record ImportResolver(Definition definition, Origin.Import origin, Relation relation) {

    /** The LUD is a watermark on the source, so the same reading of positions serves both. */
    public Specification ofSource(Dialect dialect, Exporter exporter) {
        Rel.Scan scan = new Rel.Scan(relation, relation.name().name());
        Tracker tracker = tracker(dialect, exporter);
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
        String rows = "SELECT * FROM " + relation.item(dialect.rules());
        Query query = new Query(
                rows,
                relation.isQuery() ? new Rel.Opaque(requireNonNull(relation.viewText()), relation.columns()) : scan,
                relation.columns(),
                null,
                List.of(),
                List.of(),
                "");
        return specification(dialect, query, policy(null, false), List.of(source));
    }

    private Tracker tracker(Dialect dialect, Exporter exporter) {
        Origin.Lud lud = origin.lud();
        if (lud == null) {
            return new Tracker.Compare(Tracker.Logging.NONE);
        }
        try {
            Column column = lud.column() == null
                    ? exporter.describe("SELECT (%s\n) AS _lud FROM %s AS _source"
                                    .formatted(lud.text(), relation.item(dialect.rules())))
                            .get(0)
                    : relation.columns()
                            .get(Outputs.position(
                                    relation.columns(),
                                    dialect.rules().name(lud.column()),
                                    Option.WATERMARK,
                                    relation.isQuery() ? "the SELECT" : relation.name(),
                                    dialect.rules()));
            String stamp = lud.column() == null ? "(" + lud.text() + "\n)" : dialect.quote(column.name());
            Tracker tracker = Tracker.Watermark.of(
                    stamp, column.type(), lud.column() == null || column.nullable(), definition.options());
            return origin.followsLud() ? tracker : new Tracker.Compare(Tracker.Logging.NONE);
        } catch (Refusal e) {
            throw e.during("LUD[" + lud.text() + "]");
        }
    }

    /** The imported table is a table over the staged rows. {@code columns} are the source's, in this engine's types. */
    public Specification ofTarget(Dialect dialect, List<Column> columns, TableName staged) {
        List<Integer> key = key(dialect.rules());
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
                policy(key.isEmpty() ? null : key, enforcedKeys().stream().anyMatch(key::containsAll)),
                List.of());
    }

    /** The positions of the columns that rows are merged on; none if there is no key. */
    List<Integer> key(LexicalRules rules) {
        List<Integer> stated = definition.options().names(Option.UNIQUE_KEY).stream()
                .map(name -> Outputs.position(relation.columns(), name, Option.UNIQUE_KEY, origin.source(), rules))
                .toList();
        return stated.isEmpty() ? enforcedKeys().stream().findFirst().orElse(List.of()) : stated;
    }

    private List<List<Integer>> enforcedKeys() {
        return relation.keyColumns().stream()
                .map(key -> key.stream().map(relation.columns()::indexOf).toList())
                .toList();
    }

    private Specification specification(Dialect dialect, Query query, Policy policy, List<Source> sources) {
        return new Specification(
                definition,
                new Target(dialect, definition.name(), query, policy, Source.keysAmong(sources)),
                sources,
                null,
                null,
                null);
    }

    private Policy policy(@Nullable List<Integer> key, boolean keyIsProven) {
        return Policy.merging(key, keyIsProven, relation.columns().size());
    }
}
