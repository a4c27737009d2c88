package org.incrementaljdbc.transfer;

import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Arrays travel as PostgreSQL spells them: <code>{1,"a \"b\"",NULL}</code>. */
public final class ArrayText {
    private static final Pattern ELEMENT =
            Pattern.compile("\\G[{,](?:\"((?:[^\"\\\\]++|\\\\.)*+)\"|([^\",{}]++))", Pattern.DOTALL);
    private static final Pattern ESCAPE = Pattern.compile("\\\\(.)", Pattern.DOTALL);

    private ArrayText() {}

    /** The array as JSON, with each element that is not NULL written by the caller. */
    public static String asJson(Field field, String array, UnaryOperator<String> elements) {
        StringJoiner json = new StringJoiner(",", "[", "]");
        Matcher element = ELEMENT.matcher(array);
        int end = 1;
        for (; element.find(); end = element.end()) {
            String bare = element.group(2);
            json.add(
                    "NULL".equals(bare)
                            ? "null"
                            : elements.apply(
                                    bare == null
                                            ? ESCAPE.matcher(element.group(1)).replaceAll("$1")
                                            : bare));
        }
        if (end != array.length() - 1) {
            throw field.unfit(array, "an array here has one dimension and starts at 1");
        }
        return json.toString();
    }

    /** Text as a JSON string. */
    public static String quoted(String text) {
        StringBuilder json = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            json.append(
                    next < ' ' || next == '"' || next == '\\' ? "\\u%04x".formatted((int) next) : String.valueOf(next));
        }
        return json.append('"').toString();
    }
}
