package org.incrementaljdbc.engine.lakehouse;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.incrementaljdbc.dialect.lakehouse.WorkTableReader;
import org.incrementaljdbc.session.Session;
import org.jspecify.annotations.Nullable;

/** Answers a dialect's questions about a run's work tables, asking each once for as long as no rows are added to any. */
final class CachingWorkTableReader implements WorkTableReader {
    private final Session session;
    private final Map<String, List<List<@Nullable String>>> known = new HashMap<>();
    private boolean answers;

    CachingWorkTableReader(Session session) {
        this.session = session;
    }

    void answer(boolean answers) {
        this.answers = answers;
        known.clear();
    }

    /** To be called when a work table gains rows. */
    void forget() {
        known.clear();
    }

    @Override
    public Optional<List<List<@Nullable String>>> rows(String query) {
        return answers
                ? Optional.of(known.computeIfAbsent(query, sql -> session.query(sql, CachingWorkTableReader::texts)))
                : Optional.empty();
    }

    private static List<@Nullable String> texts(ResultSet row) throws SQLException {
        List<@Nullable String> texts = new ArrayList<>();
        for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
            texts.add(row.getString(i));
        }
        return texts;
    }
}
