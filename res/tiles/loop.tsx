<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="loop" tilewidth="144" tileheight="144" tilecount="2" columns="2">
 <image source="loop.png" width="288" height="144"/>
 <tile id="0">
  <properties>
   <property name="collide_by_alpha" type="bool" value="true"/>
   <property name="collision_layer" type="int" value="2"/>
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="collide_by_alpha" type="bool" value="true"/>
   <property name="collision_layer" type="int" value="3"/>
  </properties>
 </tile>
</tileset>
