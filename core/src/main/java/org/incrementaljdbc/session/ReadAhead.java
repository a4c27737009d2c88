package org.incrementaljdbc.session;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Queries that are sent before they are asked, in another statement's round trip, and their answers. Each answer is given once. */
final class ReadAhead {
    record Query<T>(Sql sql, Session.Reader<ResultSet, T> row) {
        List<T> read(Statement statement) throws SQLException {
            List<T> values = new ArrayList<>();
            try (ResultSet rows = statement.getResultSet()) {
                while (rows.next()) {
                    values.add(row.read(rows));
                }
            }
            return values;
        }
    }

    /** Stops an asker at its first query. */
    private static final class Noted extends RuntimeException {
        private static final long serialVersionUID = 1;

        Noted() {
            super(null, null, false, false);
        }
    }

    private final List<Query<?>> queries = new ArrayList<>();
    private final Map<Sql, Supplier<List<?>>> answers = new HashMap<>();
    private boolean noting;

    void note(Runnable asker) {
        noting = true;
        try {
            asker.run();
        } catch (Noted expected) {
            // Its query is in the list.
        } finally {
            noting = false;
        }
    }

    @SuppressWarnings("unchecked") // The same text is read by the same reader.
    <T> Optional<List<T>> answer(Query<T> query) {
        if (noting) {
            queries.add(query);
            throw new Noted();
        }
        return Optional.ofNullable(answers.remove(query.sql())).map(answer -> (List<T>) answer.get());
    }

    /** Those that go with this statement. */
    List<Query<?>> takeQueries(Sql with) {
        List<Query<?>> taken =
                queries.stream().filter(query -> !query.sql().equals(with)).toList();
        queries.clear();
        return taken;
    }

    /** What the reader throws is for the asker to catch. */
    void keep(Query<?> query, Statement statement) throws SQLException {
        try {
            List<?> rows = query.read(statement);
            answers.put(query.sql(), () -> rows);
        } catch (RuntimeException e) {
            answers.put(query.sql(), () -> {
                throw e;
            });
        }
    }

    void forgetAnswers() {
        answers.clear();
    }

    void forget() {
        queries.clear();
        answers.clear();
    }
}
