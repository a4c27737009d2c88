package org.incrementaljdbc.cli.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.incrementaljdbc.cli.output.Exit;
import org.incrementaljdbc.cli.output.Failure;

/** A script's name and text. */
public record SqlFile(String name, String text) {
    /** The file {@code -} is standard input. */
    public static SqlFile read(Path file, InputStream standardInput) throws Failure {
        boolean piped = file.toString().equals("-");
        String name = piped ? "standard input" : file.toString();
        if (Files.isDirectory(file)) {
            throw new Failure(
                    Exit.MISUSED,
                    name + " is a folder. Give its scripts, such as " + file.resolve("*.sql")
                            + ", or for a dbt project use incremental dbt");
        }
        try {
            byte[] bytes = piped ? standardInput.readAllBytes() : Files.readAllBytes(file);
            return new SqlFile(
                    name, UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
        } catch (IOException e) {
            throw Failure.cannot("read", name, e);
        }
    }
}
