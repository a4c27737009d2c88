package org.incrementaljdbc.proxy;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A position among rows held in memory: 0 before the first, and one past the size after the last. */
abstract class ReportCursor extends OwnObject implements ResultSet {

    private final ScriptStatement statement;
    private final List<List<@Nullable Object>> rows;
    private int position;
    private boolean closed;

    ReportCursor(ScriptStatement statement, List<List<@Nullable Object>> rows) {
        this.statement = statement;
        this.rows = rows;
    }

    final List<@Nullable Object> currentRow() throws SQLException {
        if (getRow() == 0) {
            throw Misuse.NOT_ON_A_ROW.error();
        }
        return rows.get(position - 1);
    }

    @Override
    public boolean next() throws SQLException {
        return relative(1);
    }

    @Override
    public boolean previous() throws SQLException {
        return relative(-1);
    }

    @Override
    public boolean first() throws SQLException {
        return absolute(1);
    }

    @Override
    public boolean last() throws SQLException {
        return absolute(-1);
    }

    @Override
    public void beforeFirst() throws SQLException {
        moveTo(0);
    }

    @Override
    public void afterLast() throws SQLException {
        moveTo(rows.size() + 1L);
    }

    @Override
    public boolean absolute(int row) throws SQLException {
        return moveTo(row < 0 ? rows.size() + 1L + row : row);
    }

    @Override
    public boolean relative(int distance) throws SQLException {
        return moveTo((long) position + distance);
    }

    @Override
    public int getRow() throws SQLException {
        if (closed) {
            throw Misuse.REPORT_CLOSED.error();
        }
        return position > rows.size() ? 0 : position;
    }

    @Override
    public boolean isBeforeFirst() {
        return !rows.isEmpty() && position == 0;
    }

    @Override
    public boolean isFirst() {
        return !rows.isEmpty() && position == 1;
    }

    @Override
    public boolean isLast() {
        return !rows.isEmpty() && position == rows.size();
    }

    @Override
    public boolean isAfterLast() {
        return !rows.isEmpty() && position > rows.size();
    }

    @Override
    public void close() throws SQLException {
        if (!closed) {
            closed = true;
            statement.rowsClosed();
        }
    }

    @Override
    public boolean isClosed() {
        return closed;
    }

    @Override
    public Statement getStatement() {
        return statement;
    }

    @Override
    public int getType() {
        return TYPE_SCROLL_INSENSITIVE;
    }

    @Override
    public int getConcurrency() {
        return CONCUR_READ_ONLY;
    }

    @Override
    public int getHoldability() {
        return HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    public int getFetchDirection() {
        return FETCH_FORWARD;
    }

    @Override
    public int getFetchSize() {
        return rows.size();
    }

    /** A hint, and the rows are already here. */
    @Override
    public void setFetchDirection(int direction) {}

    @Override
    public void setFetchSize(int size) {}

    @Override
    public @Nullable SQLWarning getWarnings() {
        return null;
    }

    @Override
    public void clearWarnings() {}

    private boolean moveTo(long row) throws SQLException {
        position = (int) Math.max(0, Math.min(row, rows.size() + 1L));
        return getRow() != 0;
    }
}
