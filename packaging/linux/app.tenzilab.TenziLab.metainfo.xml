<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.tenzilab.TenziLab</id>
  <name>Tenzi Lab</name>
  <summary>Watch dice being played, and see their exact odds</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Play and race the dice game Tenzi, roll any dice from Dungeons &amp; Dragons, or test a real die. Turn the
      speed up from one roll a second to millions of games, and watch the averages settle on the exact answer.
    </p>
  </description>
  <launchable type="desktop-id">app.tenzilab.TenziLab.desktop</launchable>
  <provides>
    <binary>tenzi-gui</binary>
    <binary>tenzi</binary>
    <mediatype>application/x-tenzi-lab-run</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="1.2.0" date="2026-12-30"/>
    <release version="1.1.0" date="2026-12-25"/>
    <release version="1.0.0" date="2026-12-25"/>
  </releases>
</component>
