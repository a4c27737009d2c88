package org.incrementaljdbc.plan.spec;

import java.util.List;
import java.util.Optional;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.scope.Keys;
import org.incrementaljdbc.query.Catalog;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Query;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.syntax.Definition;
import org.incrementaljdbc.syntax.Deletes;
import org.incrementaljdbc.syntax.Lookback;
import org.incrementaljdbc.syntax.Model;
import org.incrementaljdbc.syntax.Option;
import org.incrementaljdbc.syntax.Options;

/** Works out a table's {@link Specification}. */
public final class Resolver {
    private Resolver() {}

    /** The definition's name must be fully qualified. */
    public static Specification resolve(Definition written, Catalog catalog, Dialect dialect) {
        Model model = Model.of(written);
        Definition definition = model.definition();
        Contradictions.check(definition);
        Views views = new Views(catalog, dialect.grammar());
        SourceList listing = new SourceList(definition, views);
        Query query = ColumnList.apply(
                definition.columns(),
                Query.read(definition.select(), catalog, dialect.grammar(), listing::isReadAsItIs));
        for (Column column : query.described()) {
            if (dialect.altersOnStoring(column.type())) {
                throw Problem.UNSTORABLE_TYPE.with(column.name(), column.type().sql());
            }
        }
        if (dialect.grammar().groupsLoosely() && Keys.OF_CATALOG.hasLooseColumn(query.root())) {
            query = query.hindered("a column that is neither aggregated nor fixed by its GROUP BY");
        }
        for (Lineage.Origin read : Lineage.columnsRead(query.root())) {
            if (!dialect.canStore(read.column().name())) {
                query = query.hindered("a column of " + read.source() + " with a name that no mirror can have, "
                        + read.column().name() + ", until the view renames it");
            } else if (dialect.altersOnStoring(read.column().type())) {
                query = query.hindered("a column of " + read.source() + " with a type that no mirror can have, "
                        + read.column().name() + ", until a view casts it");
            }
        }
        return resolve(model, query, listing, views, catalog, dialect);
    }

    private static Specification resolve(
            Model model, Query query, SourceList listing, Views views, Catalog catalog, Dialect dialect) {
        Definition definition = model.definition();
        if (query.root().reads(definition.name())) {
            throw Problem.READS_ITSELF.with();
        }
        Outputs outputs = new Outputs(query, dialect.rules());
        Policies policies = new Policies(definition, outputs, query);
        boolean isMicrobatch = policies.strategy() == Strategy.MICROBATCH;
        String batch = policies.strategy() == Strategy.FULL || isMicrobatch
                ? null
                : model.batch().orElse(null);
        String untracked = isMicrobatch || batch != null
                ? null
                : whyUntracked(definition, query).orElse(null);
        List<Source> sources = isMicrobatch || batch != null || untracked != null
                ? List.of()
                : new Sources(dialect, definition, query, views, policies).of(listing.tracked(query));
        Periods periods = isMicrobatch ? periods(definition.options(), outputs, query) : null;
        Target target = new Target(
                dialect,
                definition.name(),
                query,
                policies.policy(
                        sources,
                        model.batch().isPresent(),
                        catalog.isReferenced(definition.name()),
                        () -> catalog.describe("SELECT " + dialect.now() + " AS _now")
                                .get(0)
                                .type()),
                Source.keysAmong(sources));
        return new Specification(definition, target, sources, untracked, periods, batch);
    }

    private static Optional<String> whyUntracked(Definition definition, Query query) {
        Options options = definition.options();
        Strategy strategy = Strategy.of(options);
        if (strategy == Strategy.FULL) {
            return Optional.of("strategy = 'full'");
        } else if (query.root().scans().stream().anyMatch(scan -> scan.name().isFiles())
                && !Deletes.keepsAny(definition)
                && definition.sourceOptions().stream().noneMatch(Options::usesWatermark)) {
            // Finding their changes would take reading all of them anyway.
            return Optional.of("the SELECT reads files");
        } else if (query.unprovable() == null) {
            boolean readsNothing =
                    query.root().scans().isEmpty() && definition.listed().isEmpty() && !options.has(Option.WATERMARK);
            return Optional.of("the SELECT reads no table").filter(any -> readsNothing);
        }
        for (Options given : definition.sourceOptions()) {
            if (given.usesWatermark() && Deletes.keeps(definition, given)) {
                throw Problem.NOT_INCREMENTAL.with("a watermark that keeps deleted rows", query.unprovable());
            } else if (strategy == Strategy.APPEND
                    ? given.is(Option.DELETES, "keep")
                    : strategy != Strategy.HISTORY && Deletes.keeps(definition, given)) {
                throw Problem.NOT_INCREMENTAL.with("deletes = 'keep'", query.unprovable());
            }
        }
        return Optional.of("the SELECT has " + query.unprovable());
    }

    private static Periods periods(Options options, Outputs outputs, Query query) {
        int eventTime = outputs.positions(options, Option.EVENT_TIME).get(0);
        SqlType type = query.columns().get(eventTime).type();
        String unit = options.choice(Option.BATCH_SIZE).orElse("day");
        if (!type.isTime() || Lineage.isWriteTime(query.root(), eventTime)) {
            throw Problem.BAD_VALUE.with(
                    Option.EVENT_TIME,
                    query.columns().get(eventTime).name(),
                    "a timestamp or date that comes from the sources");
        } else if (type.kind() == SqlType.Kind.DATE && unit.equals("hour")) {
            throw Problem.CONTRADICTION.with("batch_size = 'hour'", "an event_time that is a date");
        }
        Lookback lookback = options.lookback().orElse(Lookback.Span.ofDays(3));
        if (lookback instanceof Lookback.Amount amount
                && (amount.value().scale() > 0 || amount.value().precision() > 5)) {
            throw Problem.BAD_VALUE.with(
                    Option.LOOKBACK, amount.value(), "a whole number of batches below 100000, or a length of time");
        }
        return new Periods(eventTime, unit, lookback, options.begin().orElse(null));
    }
}
