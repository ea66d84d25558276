<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.tarn</groupId>
    <artifactId>tarn</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>tarn-console</artifactId>
  <description>The web console: plain JavaScript modules, and the libraries that they load.</description>

  <properties>
    <!-- package.json names the same libraries, for their types. -->
    <ace.version>1.23.4</ace.version>
    <echarts.version>6.0.0</echarts.version>
    <lit-html.version>3.3.2</lit-html.version>
    <papaparse.version>5.4.1</papaparse.version>
    <libraries>${project.build.outputDirectory}/dev/tarn/console/lib</libraries>
  </properties>

  <build>
    <resources>
      <resource>
        <directory>src/main/web</directory>
        <targetPath>dev/tarn/console</targetPath>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <!-- Takes only the files that the console loads, and their licences. -->
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>generate-resources</phase>
            <goals><goal>unpack</goal></goals>
            <configuration>
              <!-- Beside the files, so that removing the classes unpacks them anew. -->
              <markersDirectory>${project.build.outputDirectory}/META-INF/unpacked</markersDirectory>
              <artifactItems>
                <artifactItem>
                  <groupId>org.mvnpm</groupId>
                  <artifactId>lit-html</artifactId>
                  <version>${lit-html.version}</version>
                  <includes>**/${lit-html.version}/*.js,**/${lit-html.version}/directives/*.js,**/LICENSE</includes>
                  <outputDirectory>${libraries}/lit-html</outputDirectory>
                  <fileMappers>
                    <org.codehaus.plexus.components.io.filemappers.RegExpFileMapper>
                      <pattern>.*/${lit-html.version}/</pattern>
                      <replacement>./</replacement>
                    </org.codehaus.plexus.components.io.filemappers.RegExpFileMapper>
                  </fileMappers>
                </artifactItem>
                <artifactItem>
                  <groupId>org.mvnpm</groupId>
                  <artifactId>echarts</artifactId>
                  <version>${echarts.version}</version>
                  <includes>**/dist/echarts.min.js,**/LICENSE*,**/NOTICE</includes>
                  <outputDirectory>${libraries}/echarts</outputDirectory>
                  <fileMappers><org.codehaus.plexus.components.io.filemappers.FlattenFileMapper/></fileMappers>
                </artifactItem>
                <artifactItem>
                  <groupId>org.webjars</groupId>
                  <artifactId>ace</artifactId>
                  <version>${ace.version}</version>
                  <includes>**/src-min-noconflict/ace.js,**/src-min-noconflict/mode-sql.js,**/src-min-noconflict/ext-language_tools.js,**/css/ace.css,**/LICENSE</includes>
                  <outputDirectory>${libraries}/ace</outputDirectory>
                  <fileMappers><org.codehaus.plexus.components.io.filemappers.FlattenFileMapper/></fileMappers>
                </artifactItem>
                <artifactItem>
                  <groupId>org.webjars.npm</groupId>
                  <artifactId>papaparse</artifactId>
                  <version>${papaparse.version}</version>
                  <includes>**/papaparse.min.js,**/LICENSE</includes>
                  <outputDirectory>${libraries}/papaparse</outputDirectory>
                  <fileMappers><org.codehaus.plexus.components.io.filemappers.FlattenFileMapper/></fileMappers>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
