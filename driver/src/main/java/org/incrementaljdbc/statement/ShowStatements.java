package org.incrementaljdbc.statement;

import static java.util.stream.Collectors.joining;
import static org.incrementaljdbc.report.Report.Column.number;
import static org.incrementaljdbc.report.Report.Column.text;
import static org.incrementaljdbc.report.Report.Column.time;

import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.error.Refusal;
import org.incrementaljdbc.pipeline.Member;
import org.incrementaljdbc.plan.spec.Strategy;
import org.incrementaljdbc.refresh.SourceReads;
import org.incrementaljdbc.report.Outcome;
import org.incrementaljdbc.report.Report;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.state.Freshness;
import org.incrementaljdbc.state.History;
import org.incrementaljdbc.state.State;
import org.incrementaljdbc.syntax.Deletes;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/** The SHOW statements. They read states and the catalog, run none of a table's SQL, and wait for no refresh. */
record ShowStatements(Pipeline pipeline) {
    private static final List<Report.Column> TABLES = List.of(
            text("table_name"),
            text("strategy"),
            text("mode"),
            text("watermark"),
            time("last_success"),
            number("lag_seconds"),
            text("last_error"),
            number("helper_bytes"),
            number("target_lag_seconds"),
            text("upstream"),
            text("sources"),
            text("sql_name"));

    private static final List<Report.Column> HISTORY = List.of(
            text("table_name"),
            time("started"),
            number("millis"),
            text("mode"),
            number("rows_inserted"),
            number("rows_updated"),
            number("rows_deleted"),
            text("reason"),
            text("error"),
            text("sql_name"));

    Outcome tables(@Nullable TableName schema) {
        return outcome(TABLES, pipeline.in(schema).stream().map(this::status).toList(), List.of());
    }

    private List<@Nullable Object> status(Member member) {
        TableName table = member.name();
        History history = member.state().map(State::history).orElse(History.NONE);
        Optional<Instant> asOf = member.freshness().flatMap(Freshness::asOf);
        return Arrays.asList(
                pipeline.shown(table),
                member.options().map(options -> Strategy.of(options).toString()).orElse(null),
                history.entries().stream()
                        .filter(entry -> !entry.failed())
                        .map(History.Entry::mode)
                        .findFirst()
                        .orElse(null),
                member.state()
                        .map(state -> SourceReads.watermark(state.positions()))
                        .orElse(null),
                asOf.map(ShowStatements::inUtc).orElse(null),
                asOf.map(time -> Math.max(
                                0,
                                Duration.between(
                                                time,
                                                pipeline.directory().clock().instant())
                                        .toSeconds()))
                        .orElse(null),
                trouble(member).map(Throwable::getMessage).orElse(history.error()),
                helperBytes(member),
                member.targetLag().map(Duration::toSeconds).orElse(null),
                lines(pipeline.graph().readBy(table)),
                lines(pipeline.directory().inputs(table).sources()),
                pipeline.quoted(table));
    }

    /** What would make a refresh fail now, whether or not one has tried. */
    private Optional<RuntimeException> trouble(Member member) {
        Freshness shown = member.shown();
        if (shown != null) {
            return Optional.<RuntimeException>of(Problem.FAILED_FOR_OWNER.with())
                    .filter(any -> shown.failed());
        }
        try {
            member.require().state().requireWhole();
            pipeline.graph().requireNoCycle(member.name());
            return pipeline.whyDetached(member.name())
                    .or(() -> member.require().state().history().error() == null
                            ? new Dependents(pipeline).missingInput(member)
                            : Optional.empty())
                    .map(RuntimeException.class::cast);
        } catch (Refusal | DatabaseFailure e) {
            return Optional.of(e);
        }
    }

    /** A work table may go between the listing and the question. */
    private @Nullable Long helperBytes(Member member) {
        try {
            return pipeline.directory().helperBytes(member.name());
        } catch (DatabaseFailure e) {
            return null;
        }
    }

    private String lines(List<TableName> tables) {
        return tables.stream().map(pipeline::quoted).collect(joining("\n"));
    }

    /** With OR REPLACE and no database name, it runs again where the table is, where it was, and in a copy. */
    Outcome create(TableName written) {
        Member member = pipeline.named(written);
        Member.Contents contents = member.require();
        TableName table = member.name();
        TableName name = pipeline.withinDatabase(table);
        List<TableName> path = pipeline.directory().path(table, contents.state());
        return outcome(
                List.of(text("table_name"), text("create_statement")),
                List.of(Arrays.asList(
                        pipeline.shown(table),
                        Deletes.stated(contents.definition())
                                .named(name)
                                .text()
                                .replaceFirst("^CREATE ", "CREATE OR REPLACE "))),
                path.equals(pipeline.path())
                        ? List.of()
                        : List.of(Refusal.subject(table) + ": its SELECT looks for names in " + path
                                + ", and this session in " + pipeline.path()));
    }

    Outcome history(@Nullable TableName written) {
        record Line(TableName table, History.Entry entry) {}
        List<Member> members = written == null
                ? pipeline.directory().in(pipeline.directory().inventory().defaultSchemas())
                : List.of(pipeline.named(written));
        return outcome(
                HISTORY,
                members.stream()
                        .filter(member -> written != null || member.contents() != null)
                        .flatMap(member -> member.require().state().history().entries().stream()
                                .map(entry -> new Line(member.name(), entry)))
                        .sorted(Comparator.comparing((Line line) -> line.entry().started())
                                .reversed())
                        .map(line -> run(line.table(), line.entry()))
                        .toList(),
                List.of());
    }

    private List<@Nullable Object> run(TableName table, History.Entry entry) {
        return Arrays.asList(
                pipeline.shown(table),
                inUtc(entry.started()),
                entry.millis(),
                entry.mode(),
                entry.inserted(),
                entry.updated(),
                entry.deleted(),
                entry.failed() ? null : entry.note(),
                entry.failed() ? entry.note() : null,
                pipeline.quoted(table));
    }

    private static OffsetDateTime inUtc(Instant time) {
        return time.atOffset(ZoneOffset.UTC);
    }

    private static Outcome outcome(
            List<Report.Column> columns, List<List<@Nullable Object>> rows, List<String> warnings) {
        return new Outcome(new Report(columns, rows), 0, true, warnings);
    }
}
