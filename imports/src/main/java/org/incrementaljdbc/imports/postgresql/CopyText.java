package org.incrementaljdbc.imports.postgresql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.incrementaljdbc.engine.postgresql.Pgjdbc;
import org.incrementaljdbc.session.DriverApi;
import org.incrementaljdbc.transfer.Field;
import org.incrementaljdbc.transfer.ValueKind;
import org.jspecify.annotations.Nullable;

/** COPY's text format: a line for each row, tabs between values, backslash escapes, and {@code \N} for NULL. */
final class CopyText {

    private static final String ESCAPES = "bfnrtv\\";
    private static final String ESCAPED = "\b\f\n\r\t\u000b\\";

    private CopyText() {}

    static DriverApi api(Connection connection) throws SQLException {
        DriverApi pgjdbc = DriverApi.of(connection, Pgjdbc.CONNECTION);
        return pgjdbc.get(pgjdbc.method("getCopyAPI"));
    }

    /** Takes what COPY TO sends. The protocol gives each row a message of its own, and pgjdbc each message a write. */
    static final class Reader extends OutputStream {
        private final int width;
        private final Consumer<@Nullable String[]> rows;

        Reader(int width, Consumer<@Nullable String[]> rows) {
            this.width = width;
            this.rows = rows;
        }

        @Override
        public void write(byte[] line, int offset, int length) {
            @Nullable String[] row = new String[width];
            int start = offset;
            for (int column = 0; column < width; column++) {
                int end = start;
                boolean escaped = false;
                for (; line[end] != '\t' && line[end] != '\n'; end++) {
                    escaped |= line[end] == '\\';
                }
                String text = new String(line, start, end - start, UTF_8);
                row[column] = escaped ? unescape(text) : text;
                start = end + 1;
            }
            if (start != offset + length) {
                throw new IllegalStateException("COPY sent something other than one row");
            }
            rows.accept(row);
        }

        @Override
        public void write(int single) {
            write(new byte[] {(byte) single}, 0, 1);
        }

        private static @Nullable String unescape(String text) {
            if (text.equals("\\N")) {
                return null;
            }
            StringBuilder value = new StringBuilder(text.length());
            for (int i = 0; i < text.length(); i++) {
                value.append(
                        text.charAt(i) == '\\' ? ESCAPED.charAt(ESCAPES.indexOf(text.charAt(++i))) : text.charAt(i));
            }
            return value.toString();
        }
    }

    /** Gives COPY FROM its lines. */
    static final class Writer extends InputStream {
        private static final int CHUNK = 1 << 15;

        private final List<Field> fields;
        private final Iterator<@Nullable String[]> rows;
        private ByteArrayInputStream chunk = new ByteArrayInputStream(new byte[0]);

        Writer(List<Field> fields, Iterator<@Nullable String[]> rows) {
            this.fields = fields;
            this.rows = rows;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) {
            return filled().read(buffer, offset, length);
        }

        @Override
        public int read() {
            return filled().read();
        }

        private ByteArrayInputStream filled() {
            if (chunk.available() == 0) {
                StringBuilder lines = new StringBuilder(2 * CHUNK);
                while (lines.length() < CHUNK && rows.hasNext()) {
                    @Nullable String[] row = rows.next();
                    for (int i = 0; i < row.length; i++) {
                        append(lines, fields.get(i), row[i]);
                        lines.append(i == row.length - 1 ? '\n' : '\t');
                    }
                }
                chunk = new ByteArrayInputStream(lines.toString().getBytes(UTF_8));
            }
            return chunk;
        }

        private static void append(StringBuilder line, Field field, @Nullable String value) {
            if (value == null) {
                line.append("\\N");
                return;
            }
            line.append(field.kind() == ValueKind.BINARY ? "\\\\x" : "");
            int plainFrom = 0;
            for (int i = 0; i < value.length(); i++) {
                char next = value.charAt(i);
                if (next == 0) {
                    throw field.unfit(value, "text here cannot hold the character NUL");
                } else if ((next < ' ' || next == '\\') && ESCAPED.indexOf(next) >= 0) {
                    line.append(value, plainFrom, i).append('\\').append(ESCAPES.charAt(ESCAPED.indexOf(next)));
                    plainFrom = i + 1;
                }
            }
            line.append(plainFrom == 0 ? value : value.substring(plainFrom));
        }
    }
}
