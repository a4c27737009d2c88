package org.incrementaljdbc.query;

import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.incrementaljdbc.syntax.Cursor;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.Token;
import org.incrementaljdbc.syntax.Tokens;

/** Recognises an item of FROM that reads the same files each time: a path, a glob, or a reader's call with constant arguments. */
final class FileReads {
    private static final Pattern READER = Pattern.compile("read_(parquet|csv|json|ndjson)(_auto)?|parquet_scan");

    /** The engine spells a path in a view as a name, and literals there as these calls. */
    private static final Pattern PATH = Pattern.compile("(?is).+\\.(parquet|csv|tsv|json|jsonl|ndjson)(\\.(gz|zst))?");

    private static final Set<String> LITERALS = Set.of("cast", "list_value", "struct_pack");

    /** Files, and the alias that the engine gives them. */
    record Files(TableName name, Name alias) {}

    private FileReads() {}

    /** Takes the item if it is one. */
    static Optional<Files> take(Cursor cursor) {
        Tokens rest = cursor.rest();
        Token first = rest.get(0);
        if (first.kind() == Token.Kind.STRING
                || (first.kind() == Token.Kind.QUOTED_NAME
                        && PATH.matcher(first.unquoted()).matches()
                        && !rest.get(1).is("."))) {
            String stem = first.unquoted().replaceFirst("(?s).*/", "").replaceFirst("(?s)\\..*", "");
            return Optional.of(
                    new Files(TableName.ofFiles(cursor.take(1).text()), new Name(stem.isEmpty() ? "files" : stem)));
        } else if (!READER.matcher(first.lower()).matches() || !rest.get(1).is("(") || !isConstant(rest.inside(1))) {
            return Optional.empty();
        }
        return Optional.of(
                new Files(TableName.ofFiles(cursor.take(rest.after(1)).text()), new Name(first.lower())));
    }

    private static boolean isConstant(Tokens arguments) {
        return IntStream.range(0, arguments.size())
                .noneMatch(i -> arguments.get(i).is("select")
                        || SessionSyntax.isWord(arguments.get(i))
                        || (arguments.get(i).isName()
                                && !arguments.get(i).isAny(LITERALS)
                                && arguments.get(i + 1).is("(")));
    }
}
