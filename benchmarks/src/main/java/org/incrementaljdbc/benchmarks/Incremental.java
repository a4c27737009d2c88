package org.incrementaljdbc.benchmarks;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Objects;
import org.incrementaljdbc.workload.Rows;
import org.jspecify.annotations.Nullable;

/** The driver's way. */
final class Incremental implements Way {
    /** The statement that is timed, and how it is sent. */
    enum Timed {
        CREATE,
        REFRESH,
        PREPARED_REFRESH
    }

    private final String clauses;
    private final Timed timed;
    private Rows.@Nullable Row report;

    /** {@code clauses} go between the table's name and {@code AS}. */
    Incremental(String clauses, Timed timed) {
        this.clauses = clauses;
        this.timed = timed;
    }

    /** What the last run reported. */
    Rows.Row report() {
        return Objects.requireNonNull(report);
    }

    @Override
    public String label() {
        return "the driver";
    }

    @Override
    public void build(Target target) throws SQLException {
        if (timed != Timed.CREATE) {
            create(target);
        }
    }

    @Override
    public void reset(Target target) throws SQLException {
        if (timed == Timed.CREATE) {
            drop(target);
        }
    }

    @Override
    public void run(Target target) throws SQLException {
        String refresh = "REFRESH INCREMENTAL TABLE " + target.name();
        Rows rows = switch (timed) {
            case CREATE -> create(target);
            case REFRESH -> target.sandbox().query(refresh);
            case PREPARED_REFRESH -> prepareAndQuery(target, refresh);
        };
        report = rows.first();
    }

    @Override
    public void drop(Target target) throws SQLException {
        target.sandbox().execute("DROP INCREMENTAL TABLE IF EXISTS " + target.name());
    }

    private Rows create(Target target) throws SQLException {
        return target.sandbox()
                .query("CREATE INCREMENTAL TABLE %s %s AS %s".formatted(target.name(), clauses, target.select()));
    }

    private static Rows prepareAndQuery(Target target, String sql) throws SQLException {
        try (PreparedStatement statement = target.sandbox().connection().prepareStatement(sql);
                ResultSet result = statement.executeQuery()) {
            return Rows.read(result);
        }
    }
}
