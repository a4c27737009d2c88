package org.incrementaljdbc.differential;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.incrementaljdbc.testing.EngineFixture;

/**
 * The type of a column, which its name gives away: {@code t1.price2} is a decimal. Any other name, and any expression,
 * is a whole number. In the templates, {@code %s} is a column of the type.
 */
enum Type {
    NUMBER("n"),
    TEXT("word"),
    /** Text under a collation that takes 'ant' and 'ANT' as equal. */
    CASELESS("code"),
    DECIMAL("price"),
    /** Only values whose sums are exact in any order. */
    FLOAT("ratio"),
    TIME("seen"),
    ARRAY("tags"),
    JSON("doc"),
    /** PostgreSQL's {@code json}, which has no equality. It is read in sources, and never selected. */
    JSON_TEXT("body");

    private final String stem;
    private final Pattern reference;

    Type(String stem) {
        this.stem = stem;
        this.reference = Pattern.compile("(\\w+\\.)?" + stem + "\\d*");
    }

    static Type of(String expression) {
        return Stream.of(values())
                .filter(type -> type.reference.matcher(expression).matches())
                .findFirst()
                .orElse(NUMBER);
    }

    /** The types that a history adds to its sources. Times come often, since the clock and date spines need them. */
    static List<Type> some(Dice dice, EngineFixture engine) {
        List<Type> choices = Stream.concat(Stream.of(values()).skip(1), Stream.of(TIME, TIME))
                .filter(type -> !type.declaration(engine).isEmpty())
                .toList();
        return dice.chance(25) ? List.of() : dice.some(choices, 3);
    }

    String stem() {
        return stem;
    }

    /** Empty where the test does not use the type. */
    String declaration(EngineFixture engine) {
        Syntax syntax = new Syntax(engine);
        return switch (this) {
            case NUMBER -> "int";
            case TEXT ->
                syntax.choose("text COLLATE \"en-x-icu\"", "varchar", "varchar(9) COLLATE utf8mb4_bin", "varchar(9)");
            case CASELESS ->
                syntax.choose(
                        "text COLLATE caseless", "varchar COLLATE nocase", "varchar(9) COLLATE utf8mb4_general_ci", "");
            case DECIMAL -> syntax.choose("numeric", "decimal(8, 2)", "decimal(8, 2)", "decimal(8, 2)");
            case FLOAT -> syntax.choose("float8", "double", "double", "double");
            case TIME -> "timestamp";
            case ARRAY -> syntax.choose("int[]", "int[]", "", "");
            case JSON -> syntax.choose("jsonb", "json", "", "");
            case JSON_TEXT -> syntax.choose("json", "", "", "");
        };
    }

    String literal(Dice dice, EngineFixture engine) {
        if (dice.chance(18)) {
            return "NULL";
        }
        Syntax syntax = new Syntax(engine);
        return switch (this) {
            case NUMBER -> String.valueOf(dice.between(1, 4));
            case TEXT -> dice.pick("'ant'", "'Bee'", "'bee'", "''", "'é,\"'", "'null'");
            case CASELESS -> dice.pick("'ant'", "'ANT'", "'Bee'", "'bee'", "'cicada'");
            case DECIMAL -> dice.pick("1.0", "1.00", "0.10", "-0.1", "2.55", "99999.99");
            case FLOAT ->
                syntax.hasArrays() && dice.chance(12)
                        ? dice.pick("'NaN'", "'Infinity'", "'-Infinity'")
                        : dice.pick("0.5e0", "-0.5e0", "1.25e0", "0e0", "1048576e0");
            case TIME ->
                dice.pick(
                        "TIMESTAMP '2024-01-01 00:00:00'",
                        "TIMESTAMP '2024-01-01 23:59:59.999'",
                        "TIMESTAMP '2024-01-02 00:00:00'",
                        "TIMESTAMP '2024-01-04 12:30:00'",
                        "TIMESTAMP '2200-01-01 00:00:00'");
            case ARRAY ->
                dice.pick("ARRAY[1]", "ARRAY[1, 2]", "ARRAY[2, 2, 3]", "ARRAY[4, NULL]", "CAST(ARRAY[] AS int[])");
            case JSON, JSON_TEXT ->
                dice.pick(
                        "'{\"n\":1}'",
                        "'{\"n\":2,\"list\":[1,1,3]}'",
                        "'{\"list\":[2]}'",
                        "'{\"n\":null}'",
                        "'[null]'");
        };
    }

    /** Whole numbers that a value gives. Values that are equal give the same. */
    List<String> numbers() {
        return switch (this) {
            case NUMBER -> List.of("%s");
            case TEXT, CASELESS -> List.of("length(%s)");
            case DECIMAL -> List.of("CAST(sign(%s) AS int)");
            case FLOAT -> List.of("CASE WHEN %s > 1 THEN 2 ELSE 1 END");
            case TIME -> List.of("CAST(extract(day FROM %s) AS int)");
            case ARRAY -> List.of("%s[1]", "array_length(%s, 1)");
            case JSON, JSON_TEXT -> List.of("CAST(%s ->> 'n' AS int)");
        };
    }

    /** Those that read the clock hold or not for a day at least, unless {@link History} sets a time to pass. */
    List<String> predicates() {
        return switch (this) {
            case NUMBER -> List.of("%s > 1");
            case TEXT -> List.of("%s > 'b'", "%s <> 'ant'", "lower(%s) = 'bee'");
            case CASELESS -> List.of("%s > 'b'", "%s <> 'ant'", "%s = 'BEE'");
            case DECIMAL, FLOAT -> List.of("%s >= 1", "%s <> 1", "%s BETWEEN -1 AND 2");
            case TIME ->
                List.of(
                        "%s >= TIMESTAMP '2024-01-02 00:00:00'",
                        "%s <= now()",
                        "%s <= now()",
                        "%s > now() - INTERVAL '1' DAY",
                        "%s > now() - INTERVAL '1' DAY",
                        "%s NOT BETWEEN now() - INTERVAL '1' DAY AND now()",
                        "CAST(%s AS date) <= current_date",
                        "coalesce(%s, now()) >= now()");
            case ARRAY -> List.of("2 = ANY(%s)", "%s <> ARRAY[1]");
            case JSON, JSON_TEXT -> List.of("(%s ->> 'n') IS NOT NULL");
        };
    }

    /** Expressions that give the same type. */
    List<String> scalars() {
        return switch (this) {
            case TEXT -> List.of("%s", "lower(%s)", "coalesce(%s, 'none')");
            case DECIMAL, FLOAT -> List.of("%s", "%s * 2", "coalesce(%s, 0)");
            case TIME -> List.of("%s", "CAST(CAST(%s AS date) AS timestamp)");
            default -> List.of("%s");
        };
    }

    /** Aggregates that give the same type. */
    List<String> aggregates() {
        return switch (this) {
            case DECIMAL -> List.of("sum(%s)", "sum(%s)", "max(%s)", "round(avg(%s), 0)", "sum(DISTINCT %s)");
            case FLOAT -> List.of("sum(%s)", "sum(%s)", "min(%s)");
            case JSON, JSON_TEXT -> List.of();
            default -> List.of("min(%s)", "max(%s)");
        };
    }
}
