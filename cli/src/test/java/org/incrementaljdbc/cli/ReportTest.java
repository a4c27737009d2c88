package org.incrementaljdbc.cli;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.Rectangle;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Opens the page in Chromium. */
class ReportTest extends ShellTestBase {
    private static final String ODD_NAME = "<img src=x onerror='a=1'>\"&amp;{{name}}";
    private static final String ODD_TEXT = "</pre></title></svg><script>document.title = 1</script>";

    private static ChromeDriver browser;

    @BeforeAll
    static void openBrowser() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(program("CHROMIUM_BIN"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-dev-shm-usage",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--window-size=1280,900");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        browser = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(program("CHROMEDRIVER_BIN"))
                        .withTimeout(Duration.ofMinutes(3))
                        .build(),
                options);
    }

    @AfterAll
    static void closeBrowser() {
        if (browser != null) {
            browser.quit();
        }
    }

    @Test
    void theGraphFlowsRightwardsAndLeadsToEachTablesTimes() throws Exception {
        Shell shell = pipeline(Engine.POSTGRESQL);
        shell.sql("""
                CREATE INCREMENTAL TABLE shares WITH (target_lag = '1 hour') AS SELECT id, amount / v AS share FROM orders, a_total;
                REFRESH INCREMENTAL TABLE shares; REFRESH INCREMENTAL TABLE shares;""");
        open(shell);

        List<Rectangle> boxes = Stream.of("orders", "staged", "a_total", "shares")
                .map(name -> box(name).getRect())
                .toList();
        for (int i = 1; i < boxes.size(); i++) {
            assertThat(boxes.get(i).x).isGreaterThan(boxes.get(i - 1).x + boxes.get(i - 1).width);
        }
        assertThat(browser.findElements(By.className("curve"))).hasSize(4);
        assertThat(browser.executeScript("""
                return [...document.querySelectorAll('.curve')].some(curve => {
                  const origin = curve.ownerSVGElement.getBoundingClientRect();
                  return [0.1, 0.3, 0.5, 0.7, 0.9].map(part => curve.getPointAtLength(part * curve.getTotalLength()))
                    .some(point => document.elementFromPoint(origin.x + point.x, origin.y + point.y).closest('.box'));
                })""")).as("a line behind a box").isEqualTo(false);

        box("shares").click();
        Shell.await(() -> !browser.findElements(By.cssSelector(":target")).isEmpty(), browser::getCurrentUrl);
        WebElement card = browser.findElement(By.cssSelector(":target"));
        assertThat(card.getText()).startsWith("shares\nfresh").contains("target 1 h", "3 runs since");
        assertThat(card.findElements(By.tagName("rect")))
                .map(bar -> bar.getDomAttribute("class"))
                .hasSize(3)
                .endsWith("full");

        browser.manage().window().setSize(new Dimension(500, 900));
        assertThat(browser.executeScript("return document.documentElement.scrollWidth <= innerWidth"))
                .isEqualTo(true);
        browser.manage().window().setSize(new Dimension(1280, 900));
    }

    @Test
    void namesSqlAndErrorsStayTextAndNothingIsFetched() throws Exception {
        Shell shell = shell(Engine.POSTGRESQL);
        shell.environment.put("INCREMENTAL_URL", shell.url + "&password=s3cret");
        shell.sql("""
                CREATE TABLE "<b>" (v text);
                CREATE INCREMENTAL TABLE "%s" AS SELECT v::integer, '%s'::text AS note FROM "<b>";
                INSERT INTO "<b>" VALUES ('%2$s');""".formatted(ODD_NAME.replace("\"", "\"\""), ODD_TEXT));
        shell.run("refresh").expect(1);
        Path page = open(shell);

        browser.findElement(By.tagName("summary")).click();
        assertThat(browser.findElements(By.cssSelector(".box b")))
                .map(WebElement::getText)
                .containsExactly("<b>", ODD_NAME);
        assertThat(browser.findElement(By.cssSelector("article.failed h2")).getText())
                .isEqualTo(ODD_NAME);
        assertThat(browser.findElement(By.className("error")).getText()).contains("invalid input syntax", ODD_TEXT);
        assertThat(browser.findElement(By.cssSelector("details pre")).getText())
                .contains("INCREMENTAL TABLE", ODD_TEXT);
        assertThat(browser.findElements(By.cssSelector("script, link, [src], [href]:not([href^='#'])")))
                .isEmpty();
        assertThat(Files.readString(page)).doesNotContain("s3cret");
    }

    @Test
    void anEmptyDatabaseHasAPageAndAnUnwritablePathIsNamed() throws Exception {
        Shell shell = shell(Engine.DUCKDB);
        shell.sql("SELECT 1");
        open(shell);

        assertThat(browser.findElement(By.tagName("main")).getText()).isEqualTo("There are no incremental tables.");
        assertThat(shell.run("report", "-o", "no/such.html").expect(2).err()).contains("cannot write no/such.html");
    }

    private Path open(Shell shell) {
        Path page = directory.resolve("report.html");
        shell.run("report", "--output", page.toString()).expect(0);
        browser.get(page.toUri().toString());
        return page;
    }

    private static WebElement box(String name) {
        return browser.findElement(By.cssSelector(".box[title=" + name + "]"));
    }

    private static File program(String variable) {
        return new File(requireNonNull(System.getenv(variable), "no browser: run the tests with scripts/test"));
    }
}
