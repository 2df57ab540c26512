<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>mapbook</groupId>
    <artifactId>mapbook</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>mapbook-cells</artifactId>
  <description>The magics and their views.</description>

  <dependencies>
    <dependency>
      <groupId>mapbook</groupId>
      <artifactId>mapbook-jobs</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>mapbook</groupId>
      <artifactId>mapbook-sql</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.j2html</groupId>
      <artifactId>j2html</artifactId>
      <version>1.6.0</version>
    </dependency>
    <dependency>
      <groupId>com.univocity</groupId>
      <artifactId>univocity-parsers</artifactId>
      <version>2.9.1</version>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-params</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- The folder of TestNotebook, which is for one JVM at a time. -->
          <forkCount>1</forkCount>
          <workingDirectory>${project.basedir}/target/note book</workingDirectory>
          <argLine>-XX:TieredStopAtLevel=1 -Djava.awt.headless=true</argLine>
        </configuration>
      </plugin>
      <!-- The kernel's tests use the same sample programs. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
