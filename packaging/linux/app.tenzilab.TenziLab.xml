<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-tenzi-lab-run">
    <comment>Tenzi Lab run</comment>
    <sub-class-of type="application/json"/>
    <icon name="app.tenzilab.TenziLab"/>
    <glob pattern="*.tenzi"/>
  </mime-type>
</mime-info>
