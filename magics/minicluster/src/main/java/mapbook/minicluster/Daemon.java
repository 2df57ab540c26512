package mapbook.minicluster;

/** What a cluster process can run, in the order of starting. */
public enum Daemon {
  HDFS("HDFS"),
  RESOURCE_MANAGER("the ResourceManager"),
  NODE_MANAGER("the nodes"),
  HISTORY_SERVER("the history server");

  private final String title;

  Daemon(String title) {
    this.title = title;
  }

  public String title() {
    return title;
  }
}
