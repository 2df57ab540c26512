package mapbook.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.apache.hadoop.fs.FileUtil;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.remote.RemoteWebDriver;

/** From a fresh checkout to legible views, in real JupyterLab and a real browser. */
@Tag("slow")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class BrowserTest {
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  /** In CSS pixels, between the report's margins. */
  private static final int A4_TEXT_WIDTH = 672;

  private Machine.Command lab;
  private ChromeDriverService driver;
  private RemoteWebDriver browser;

  private Path home;
  private Machine machine;
  private String address;

  @BeforeAll
  void start(@TempDir Path folder) throws Exception {
    assumeTrue(
        Stream.of("jupyter-lab", "chromium", "chromedriver")
            .allMatch(name -> Machine.onPath(name).isPresent()),
        "needs jupyter-lab, chromium and chromedriver on the PATH");
    home = folder;
    machine = new Machine(home);
    Path checkout = machine.checkOut();
    Path mapbook = checkout.resolve("mapbook");
    machine.start(mapbook, "install").succeeds();
    machine.writeWordCount();
    String views = resource("views.txt");
    machine.writeNotebook("work/views.ipynb", views.split("\n\n"));
    machine.writeNotebook(
        "work/wide.ipynb", (views + "\n" + resource("wide-views.txt")).split("\n\n"));
    List<Machine.Command> runs =
        List.of(
            machine.start(mapbook, "run", "work/views.ipynb", "-o", "work/untrusted.ipynb"),
            machine.start(mapbook, "run", "work/wide.ipynb", "-o", "all.html"),
            machine.start(
                mapbook, "run", "work/wide.ipynb", "-o", "results.html", "--results-only"));
    for (Machine.Command run : runs) {
      run.succeeds();
    }
    assertThat(FileUtil.fullyDelete(checkout.toFile())).isTrue();
    address = startLab();
    browser = openBrowser();
  }

  @AfterAll
  void stop() throws Exception {
    if (browser != null) {
      browser.quit();
    }
    if (driver != null) {
      driver.stop();
    }
    if (lab != null) {
      lab.process().destroy();
      lab.exit();
    }
  }

  @Test
  void aWordCountShowsItsTableChartAndCounters() throws Exception {
    open("count");
    await(
        "the kernel",
        () ->
            !browser
                .findElements(
                    By.xpath(
                        "//*[contains(@class, 'jp-StatusBar-TextItem')][contains(., 'Mapbook') and contains(., 'Idle')]"))
                .isEmpty());

    browser.findElement(By.cssSelector(".jp-CodeCell .cm-content")).click();
    new Actions(browser).keyDown(Keys.CONTROL).sendKeys(Keys.ENTER).keyUp(Keys.CONTROL).perform();
    await(
        "the cell",
        () ->
            browser.findElement(By.cssSelector(".jp-InputPrompt")).getText().contains("[1]")
                && !shown("img").isEmpty());

    assertThat(shown("tr")).anySatisfy(row -> assertThat(row.getText()).contains("whale", "1,234"));
    await("the chart", () -> !"0".equals(shown("img").get(0).getDomProperty("naturalWidth")));
    assertThat(shown("img").get(0).getSize().getHeight()).isGreaterThan(50);
    shown("summary").forEach(fold -> browser.executeScript("arguments[0].click()", fold));
    assertThat(shown("tr"))
        .anySatisfy(
            row -> assertThat(row.getText()).containsPattern("(?is)map.input.records\\W+1\\b"));
  }

  @Test
  void viewsAreLegibleInJupyterLabTrustedOrNot() throws Exception {
    // Trust goes by content, so the copy has to differ.
    machine.write(
        "work/trusted.ipynb",
        Files.readString(home.resolve("work/untrusted.ipynb")).replace("\"c0\"", "\"first\""));
    machine.start("jupyter-trust", "work/trusted.ipynb").succeeds();
    for (String notebook : List.of("untrusted", "trusted")) {
      open(notebook);
      await("the last view", () -> shown(".jp-RenderedMarkdown strong").size() == 1);
      assertThat(
              browser
                  .findElements(By.cssSelector(".jp-Cell.jp-mod-trusted, .jp-mod-trusted .mapbook"))
                  .isEmpty())
          .isEqualTo(notebook.equals("untrusted"));
      assertThat(shown(".jp-RenderedMarkdown strong").get(0).getText())
          .isEqualTo("<i>*x*</i> $a$ www.example.org");
      assertThat(shown(".jp-RenderedMarkdown :is(a, i, em, mjx-container)")).isEmpty();
      for (String theme : List.of("Dark", "Light")) {
        browser.executeAsyncScript(
            "jupyterapp.commands.execute('apputils:change-theme', {theme: arguments[0]}).then(arguments[1])",
            "JupyterLab " + theme);
        await(
            "the theme",
            () ->
                !browser
                    .findElements(By.cssSelector("body[data-jp-theme-name$=" + theme + "]"))
                    .isEmpty());
        awaitPage();
        for (int width : List.of(800, 1280)) {
          browser.manage().window().setSize(new Dimension(width, 1800));
          await(
              "the layout",
              () ->
                  Math.abs(
                          browser.findElement(By.id("jp-main-dock-panel")).getRect().getWidth()
                              - (width - 320))
                      < 100);
          assertLegible(".jp-OutputArea-output", theme.equals("Dark"), notebook + " at " + width);
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"all.html", "results.html"})
  void aReportIsLegibleOnAPhoneAScreenAndPaper(String name) throws Exception {
    String report = Files.readString(home.resolve(name));
    machine.write(
        "paper.html",
        report.replace("@media screen", "@media speech").replace("@media print", "@media all"));
    browser.manage().window().setSize(new Dimension(1400, 1800));
    assertLegibleInFrame(name, 390, false);
    assertLegibleInFrame(name, 390, true);
    assertLegibleInFrame(name, 700, false);
    assertLegibleInFrame(name, 1280, true);
    assertLegibleInFrame("paper.html", A4_TEXT_WIDTH, false);
  }

  /** A window cannot be as narrow as a phone, and a frame also sets its page's colour scheme. */
  private void assertLegibleInFrame(String page, int width, boolean dark) throws IOException {
    String frame =
        "<iframe src=%s style='border:0;width:%dpx;height:1500px;color-scheme:%s'></iframe>";
    browser.get(
        machine
            .write("frame.html", frame.formatted(page, width, dark ? "dark" : "light"))
            .toUri()
            .toString());
    browser.switchTo().frame(0);
    assertLegible("html", dark, page + " at " + width);
  }

  private void assertLegible(String selector, boolean dark, String where) throws IOException {
    assertThat((List<?>) browser.executeScript(resource("faults.js"), selector))
        .as(where)
        .isEmpty();
    WebElement chart = browser.findElement(By.cssSelector(".mapbook-result > img"));
    BufferedImage picture =
        ImageIO.read(new ByteArrayInputStream(chart.getScreenshotAs(OutputType.BYTES)));
    assertThat(picture.getRGB(250, picture.getHeight() - 4) & 0xffffff)
        .as("the chart's ground, " + where)
        .isEqualTo(dark ? 0x111111 : 0xffffff);
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = BrowserTest.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  /** In a workspace of its own, so that no other notebook is open. */
  private void open(String notebook) throws Exception {
    browser.manage().window().setSize(new Dimension(1280, 1800));
    browser.get(
        "%slab/workspaces/%s/tree/%<s.ipynb?token=%s"
            .formatted(address, notebook, machine.environment.get("JUPYTER_TOKEN")));
    await("the notebook", () -> !browser.findElements(By.className("jp-CodeCell")).isEmpty());
    awaitPage();
  }

  private void awaitPage() throws Exception {
    await("the page", () -> browser.findElements(By.id("jupyterlab-splash")).isEmpty());
  }

  private List<WebElement> shown(String tag) {
    return browser.findElements(By.cssSelector(".jp-OutputArea " + tag));
  }

  /** Returns its address. */
  private String startLab() throws Exception {
    machine.write(
        "config/lab/user-settings/@jupyterlab/notebook-extension/tracker.jupyterlab-settings",
        "{\"windowingMode\": \"none\"}");
    machine.write(
        "config/lab/user-settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings",
        "{\"fetchNews\": \"false\", \"checkForUpdates\": false}");
    machine.environment.put("JUPYTER_RUNTIME_DIR", home.resolve("runtime").toString());
    machine.environment.put("JUPYTER_TOKEN", UUID.randomUUID().toString());
    lab =
        machine.start(
            "jupyter-lab",
            "work",
            "--no-browser",
            "--ip=127.0.0.1",
            "--port=0",
            "--ServerApp.allow_root=" + isRoot(),
            "--LabApp.expose_app_in_browser=True",
            "--LabApp.extension_manager=readonly");
    await("JupyterLab", () -> lab.output().contains("is running at"));
    File[] running =
        home.resolve("runtime").toFile().listFiles(file -> file.getName().endsWith(".json"));
    JsonObject server =
        JsonParser.parseString(Files.readString(running[0].toPath())).getAsJsonObject();
    return server.get("url").getAsString();
  }

  private RemoteWebDriver openBrowser() throws IOException {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(Machine.onPath("chromium").orElseThrow().toFile())
            .addArguments(
                "--headless",
                "--window-size=1300,1800",
                "--hide-scrollbars",
                "--disable-gpu",
                "--disable-quic",
                "--disable-dev-shm-usage",
                "--disable-background-networking",
                "--disable-component-update",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--user-data-dir=" + home.resolve("browser"));
    if (isRoot()) {
      options.addArguments("--no-sandbox"); // Chromium will not start as root without it.
    }
    File program = Machine.onPath("chromedriver").orElseThrow().toFile();
    driver = new ChromeDriverService.Builder().usingDriverExecutable(program).build();
    driver.start();
    return new RemoteWebDriver(driver.getUrl(), options, false);
  }

  private static boolean isRoot() {
    return System.getProperty("user.name").equals("root");
  }

  private void await(String what, Callable<Boolean> ready) throws Exception {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (!ready.call()) {
      if (!lab.process().isAlive() || Instant.now().isAfter(deadline)) {
        String page = browser == null ? "" : browser.findElement(By.tagName("body")).getText();
        throw new AssertionError("Waited in vain for " + what + ".\n" + page + "\n" + lab.output());
      }
      Thread.sleep(200);
    }
  }
}
