package org.incrementaljdbc.cli.dbt;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A JSON object in which null, an empty text and a missing field all mean the same. */
record Fields(JsonObject json) {
    Optional<String> text(String name) {
        return value(name)
                .filter(JsonElement::isJsonPrimitive)
                .map(JsonElement::getAsString)
                .filter(text -> !text.isEmpty());
    }

    boolean is(String name, String text) {
        return text(name).filter(text::equalsIgnoreCase).isPresent();
    }

    Fields object(String name) {
        return new Fields(value(name)
                .filter(JsonElement::isJsonObject)
                .map(JsonElement::getAsJsonObject)
                .orElseGet(JsonObject::new));
    }

    /** One value counts as a list of one. */
    List<String> texts(String name) {
        return list(name).stream()
                .filter(JsonElement::isJsonPrimitive)
                .map(JsonElement::getAsString)
                .toList();
    }

    List<Fields> objects(String name) {
        return list(name).stream()
                .filter(JsonElement::isJsonObject)
                .map(item -> new Fields(item.getAsJsonObject()))
                .toList();
    }

    Set<String> names() {
        return json.keySet();
    }

    private List<JsonElement> list(String name) {
        return value(name)
                .map(value -> value.isJsonArray() ? value.getAsJsonArray().asList() : List.of(value))
                .orElse(List.of());
    }

    private Optional<JsonElement> value(String name) {
        return Optional.ofNullable(json.get(name));
    }
}
