package org.incrementaljdbc.engine;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.incrementaljdbc.error.Refusal;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.Tokens;

/**
 * What a refresh that had nothing to do relied on. It is stored in the state, so that any process can use it.
 *
 * @param owner whose state it claims to be in, which must be checked
 * @param isShared whether other roles may read the table
 * @param versions of relations, by their quoted names
 * @param routines the names of functions that are built in, and that no user's function shares
 * @param logs the position up to which each was empty
 */
public record IdleProof(
        Name owner,
        boolean isShared,
        Map<String, String> versions,
        List<String> routines,
        Map<TableName, String> logs) {
    private static final String BETWEEN_PARTS = "\2";
    private static final String BETWEEN_VALUES = "\1";

    public String text(LexicalRules rules) {
        return Stream.of(
                        Stream.of(owner.text(), Boolean.toString(isShared)),
                        versions.entrySet().stream()
                                .flatMap(version -> Stream.of(version.getKey(), version.getValue())),
                        routines.stream(),
                        logs.entrySet().stream().flatMap(log -> Stream.of(rules.quote(log.getKey()), log.getValue())))
                .map(values -> values.collect(joining(BETWEEN_VALUES)))
                .collect(joining(BETWEEN_PARTS));
    }

    /** Empty for any other text, since a table can always do without. */
    public static Optional<IdleProof> parse(String text, LexicalRules rules) {
        List<List<String>> parts = Stream.of(text.split(BETWEEN_PARTS, -1))
                .map(part -> List.of(part.split(BETWEEN_VALUES, -1)))
                .toList();
        try {
            return Optional.of(new IdleProof(
                    new Name(parts.get(0).get(0)),
                    Boolean.parseBoolean(parts.get(0).get(1)),
                    pairs(parts.get(1), name -> name),
                    parts.get(2),
                    pairs(
                            parts.get(3),
                            name -> new TableName(Tokens.of(name, rules).names()))));
        } catch (IndexOutOfBoundsException | Refusal damaged) {
            return Optional.empty();
        }
    }

    private static <K> Map<K, String> pairs(List<String> values, Function<String, K> key) {
        Map<K, String> pairs = new LinkedHashMap<>();
        for (int i = 0; i < values.size(); i += 2) {
            pairs.put(key.apply(values.get(i)), values.get(i + 1));
        }
        return pairs;
    }
}
