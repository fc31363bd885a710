package com.shop.web;

import com.shop.service.OrderService;
import java.util.List;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.*;

@RestController
@RequestMapping("/api/orders")
public class OrderController {

    private final OrderService service;

    public OrderController(OrderService service) {
        this.service = service;
    }

    @GetMapping
    public List<OrderDto> list() {
        return service.findAll();
    }

    @PostMapping
    public ResponseEntity<OrderDto> create(@RequestBody OrderRequest request) {
        OrderDto order = service.create(request);
        return ResponseEntity.ok(order);
    }

    @PostMapping("/{id}/confirm")
    public ResponseEntity<OrderDto> confirm(@PathVariable Long id) {
        if (!service.exists(id)) {
            return ResponseEntity.notFound().build();
        }
        OrderDto order = service.confirm(id);
        return ResponseEntity.ok(order);
    }

    @PostMapping("/{id}/pay")
    public ResponseEntity<OrderDto> pay(@PathVariable Long id) {
        if (!service.exists(id)) {
            return ResponseEntity.notFound().build();
        }
        OrderDto order = service.pay(id);
        return ResponseEntity.ok(order);
    }

    @PostMapping("/{id}/ship")
    public ResponseEntity<OrderDto> ship(@PathVariable Long id) {
        if (!service.exists(id)) {
            return ResponseEntity.notFound().build();
        }
        OrderDto order = service.ship(id);
        return ResponseEntity.ok(order);
    }

    @PostMapping("/{id}/deliver")
    public ResponseEntity<OrderDto> deliver(@PathVariable Long id) {
        if (!service.exists(id)) {
            return ResponseEntity.notFound().build();
        }
        OrderDto order = service.deliver(id);
        return ResponseEntity.ok(order);
    }

    @PostMapping("/{id}/cancel")
    public ResponseEntity<OrderDto> cancel(@PathVariable Long id) {
        if (!service.exists(id)) {
            return ResponseEntity.notFound().build();
        }
        OrderDto order = service.cancel(id);
        return ResponseEntity.ok(order);
    }

    @PostMapping("/{id}/archive")
    public ResponseEntity<OrderDto> archive(@PathVariable Long id) {
        if (!service.exists(id)) {
            return ResponseEntity.notFound().build();
        }
        OrderDto order = service.archive(id);
        return ResponseEntity.ok(order);
    }
}
